"""Puts users' paragraphs in order, with the shipped model or one that the pipeline trained."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import Self

from tropeline.core.errors import TropelineError
from tropeline.core.logits import sigmoid
from tropeline.core.shipped import model_folder
from tropeline.features.pretrained import Pretrained
from tropeline.order.judge import Judge
from tropeline.order.odds import Odds
from tropeline.order.sequencing import Join, Ordering, sequence
from tropeline.text.checks import checked_paragraphs
from tropeline.training.model import opening


class Orderer:
    def __init__(self, judge: Judge, distant_weight: float) -> None:
        self.judge, self.distant_weight = judge, distant_weight

    @classmethod
    def from_pretrained(cls, folder: str | PathLike[str] | None = None) -> Self:
        """The shipped model, or the folder of a `best` order row."""
        with opening(model_folder("order", folder)) as saved:
            run = saved.run
            if "tropes" in saved.config or run["settings"]["model"] != "best":
                raise TropelineError(
                    f"{folder} cannot order new text. Name the folder of a `best` order model."
                )
            judge = Judge(Pretrained(**run["encoder"]), saved.weights, run["max_tokens"])
            return cls(judge, run["distant_weight"])

    def order(self, paragraphs: Sequence[str]) -> Ordering:
        """The order does not depend on the one in which the paragraphs are given."""
        given = sorted(range(len(checked_paragraphs(paragraphs))), key=paragraphs.__getitem__)
        [scores] = self.judge.scores([[paragraphs[number] for number in given]])
        places, confidences = sequence(Odds.of_table(scores), self.distant_weight)
        order = [given[place] for place in places]
        return Ordering(
            order, [paragraphs[number] for number in order], list(map(Join, order, order[1:], confidences))
        )

    def precedes(self, first: str, second: str) -> float:
        """The probability that `first` comes before `second`, if they are neighbours."""
        return next(self.precedes_many([(first, second)]))

    def precedes_many(self, pairs: Iterable[tuple[str, str]]) -> Iterator[float]:
        for scores in self.judge.scores(map(checked_paragraphs, pairs)):
            yield float(sigmoid(Odds.of_table(scores).precedes[0, 1]))
