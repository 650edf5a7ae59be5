"""What is known of two paragraphs, from two scores of each way to join them."""

from typing import Any, NamedTuple, Self


class Odds(NamedTuple):
    """Logits, as arrays or tensors. For a list of paragraphs, each is paragraphs x paragraphs."""

    precedes: Any  # that the row's comes before the column's
    neighbours: Any  # that nothing stands between the two

    @classmethod
    def of(cls, joined: Any, swapped: Any) -> Self:
        """Swapping the two arguments changes the sign of `precedes`, and nothing else."""
        return cls(joined[..., 0] - swapped[..., 0], joined[..., 1] + swapped[..., 1])


class Calibration(NamedTuple):
    """Scales the odds, so that they hold for authors whom the network has not read."""

    precedes: float = 1.0
    neighbours: float = 1.0
    neighbours_shift: float = 0.0

    def apply(self, odds: Odds) -> Odds:
        return Odds(self.precedes * odds.precedes, self.neighbours * odds.neighbours + self.neighbours_shift)
