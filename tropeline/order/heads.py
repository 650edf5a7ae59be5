"""The `best` order model once it is trained: two linear heads on the frozen encoder's vector of each join."""

from typing import NamedTuple, Self

import numpy as np


class Joins(NamedTuple):
    """Each is paragraphs x paragraphs x width."""

    directions: np.ndarray  # changes sign when two paragraphs swap
    bonds: np.ndarray  # does not

    @classmethod
    def of(cls, vectors: np.ndarray, paragraphs: int) -> Self:
        """`vectors` has a row for each of `permutations(range(paragraphs), 2)`."""
        table = np.zeros((paragraphs, paragraphs, vectors.shape[1]))
        table[~np.eye(paragraphs, dtype=bool)] = vectors
        return cls(table - table.swapaxes(0, 1), table + table.swapaxes(0, 1))


class Odds(NamedTuple):
    """Logits, paragraphs x paragraphs."""

    precedes: np.ndarray  # that the row's comes before the column's
    neighbours: np.ndarray  # that nothing stands between the two


class Heads(NamedTuple):
    direction: np.ndarray
    bond: np.ndarray
    bond_bias: np.ndarray

    def odds(self, joins: Joins) -> Odds:
        precedes = (joins.directions * self.direction).sum(axis=2)
        return Odds(precedes, (joins.bonds * self.bond).sum(axis=2) + self.bond_bias)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    probabilities: np.ndarray = (1 + np.tanh(logits / 2)) / 2
    return probabilities
