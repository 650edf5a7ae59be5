"""The scores that order models are chosen and compared by."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np


def correct(in_order: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    verdicts: np.ndarray = (probabilities > 0.5) == in_order
    return verdicts


def accuracy(in_order: np.ndarray, probabilities: np.ndarray) -> float:
    return 100 * float(correct(in_order, probabilities).mean())


def kendalls_tau(order: Sequence[int]) -> float:
    """From -1 to 1, for the true places of some paragraphs in their predicted order."""
    return float(np.mean([1 if one < other else -1 for one, other in combinations(order, 2)]))
