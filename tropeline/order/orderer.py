"""Puts users' paragraphs in order, with the shipped model or one that the pipeline trained."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, permutations
from os import PathLike
from pathlib import Path
from typing import Self

from tropeline.core.errors import TropelineError
from tropeline.features.encoder import Encoder
from tropeline.features.store import halved
from tropeline.order.heads import Heads, Joins, Odds, sigmoid
from tropeline.order.sequencing import Join, Ordering, sequence
from tropeline.text.checks import checked_paragraphs
from tropeline.training.model import opening

WEIGHTS = Path(__file__).with_name("weights")
PAIRS_AT_ONCE = 16


class Orderer:
    def __init__(self, encoder: Encoder, heads: Heads, max_tokens: int, distant_weight: float) -> None:
        self.encoder, self.heads = encoder, heads
        self.max_tokens, self.distant_weight = max_tokens, distant_weight

    @classmethod
    def from_pretrained(cls, folder: str | PathLike[str] | None = None) -> Self:
        """The shipped model, or the folder of a `best` order row."""
        with opening(Path(folder or WEIGHTS)) as saved:
            if "tropes" in saved.config or saved.run["settings"]["model"] != "best":
                raise TropelineError(
                    f"{folder} cannot order new text. Name the folder of a `best` order model."
                )
            heads, run = Heads(**saved.weights), saved.run
            encoder = Encoder.from_pretrained(**run["encoder"])
            return cls(encoder, heads, run["max_tokens"], run["distant_weight"])

    def order(self, paragraphs: Sequence[str]) -> Ordering:
        """The order does not depend on the one in which the paragraphs are given."""
        given = sorted(range(len(checked_paragraphs(paragraphs))), key=paragraphs.__getitem__)
        [odds] = self._odds([[paragraphs[number] for number in given]])
        places, confidences = sequence(odds, self.distant_weight)
        order = [given[place] for place in places]
        return Ordering(
            order, [paragraphs[number] for number in order], list(map(Join, order, order[1:], confidences))
        )

    def precedes(self, first: str, second: str) -> float:
        """The probability that `first` comes before `second`, if they are neighbours."""
        return next(self.precedes_many([(first, second)]))

    def precedes_many(self, pairs: Iterable[tuple[str, str]]) -> Iterator[float]:
        waiting = map(checked_paragraphs, pairs)
        while some := list(islice(waiting, PAIRS_AT_ONCE)):
            yield from (float(sigmoid(odds.precedes[0, 1])) for odds in self._odds(some))

    def _odds(self, passages: Sequence[Sequence[str]]) -> Iterator[Odds]:
        joins = [join for paragraphs in passages for join in permutations(paragraphs, 2)]
        vectors = halved(self.encoder.encode_joins(joins, self.max_tokens))  # as in training
        for count in map(len, passages):
            own, vectors = vectors[: count * (count - 1)], vectors[count * (count - 1) :]
            yield self.heads.odds(Joins.of(own, count))
