"""From the odds of every two paragraphs to the likeliest order of them all."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tropeline.core.logits import sigmoid
from tropeline.order.odds import Odds

BEAM = 630  # enough for an exact search of nine paragraphs
DOUBTFUL = 0.7


@dataclass(frozen=True)
class Join:
    first: int
    second: int
    confidence: float  # in the order, against the best order that lacks this join

    @property
    def is_doubtful(self) -> bool:
        return self.confidence < DOUBTFUL


@dataclass(frozen=True)
class Ordering:
    order: list[int]  # the paragraphs' numbers, from 0, in story order
    paragraphs: list[str]  # in that order
    joins: list[Join]


def sequence(odds: Odds, distant_weight: float) -> tuple[list[int], list[float]]:
    """The best order, and the confidence of each of its joins.

    An order scores its joins' odds, and `distant_weight` times those of paragraphs further apart.
    """
    joins, pairs = odds.gains(distant_weight)
    order, score = _search(joins, pairs)
    margins = []
    for join in pairwise(order):
        without = joins.copy()
        without[join] = -np.inf
        margins.append(score - _search(without, pairs)[1])
    return order, sigmoid(np.array(margins)).tolist()


def _search(joins: np.ndarray, pairs: np.ndarray) -> tuple[list[int], float]:
    """Beam search. Of beginnings that hold the same paragraphs and end on the same one, the best is kept."""
    count = len(joins)
    bits = 1 << np.arange(count, dtype=np.int64)
    orders, scores, left = np.zeros((1, 0), int), np.zeros(1), np.ones((1, count), bool)
    for place in range(count):
        gains = left @ pairs.T + (joins[orders[:, -1]] if place else 0)
        beam, chosen = left.nonzero()
        longer = scores[beam] + gains[beam, chosen]
        ranked = np.argsort(-longer, kind="stable")
        states = ((left @ bits)[beam] * count + chosen - bits[chosen] * count)[ranked]
        kept = ranked[np.sort(np.unique(states, return_index=True)[1])[:BEAM]]
        orders, scores = np.column_stack([orders[beam[kept]], chosen[kept]]), longer[kept]
        left = left[beam[kept]] & (np.arange(count) != chosen[kept, None])
    return orders[0].tolist(), float(scores[0])
