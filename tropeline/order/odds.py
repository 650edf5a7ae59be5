"""What is known of two paragraphs, from two scores of each way to join them."""

from typing import Any, NamedTuple, Self


class Odds(NamedTuple):
    """Logits, as arrays or tensors. For a list of paragraphs, each is paragraphs x paragraphs."""

    precedes: Any  # that the row's comes before the column's
    neighbours: Any  # that nothing stands between the two, give or take a constant

    @classmethod
    def of(cls, joined: Any, swapped: Any) -> Self:
        """Swapping the two arguments changes the sign of `precedes`, and nothing else."""
        return cls(joined[..., 0] - swapped[..., 0], joined[..., 1] + swapped[..., 1])

    @classmethod
    def of_table(cls, scores: Any) -> Self:
        """`scores` is paragraphs x paragraphs x 2, or a stack of such tables."""
        return cls.of(scores, scores.swapaxes(-2, -3))

    def gains(self, distant_weight: float) -> tuple[Any, Any]:
        """What an order scores for putting the row's paragraph just before the column's, and anywhere before.

        Past five paragraphs the weight shrinks, or the many distant pairs would drown the few joins.
        """
        weight = distant_weight * 4 / max(4, self.precedes.shape[-1] - 1)
        return self.neighbours + (1 - weight) * self.precedes / 2, weight * self.precedes / 2
