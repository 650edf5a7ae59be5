"""The score that order models are chosen and compared by."""

import numpy as np


def correct(in_order: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    verdicts: np.ndarray = (probabilities > 0.5) == in_order
    return verdicts


def accuracy(in_order: np.ndarray, probabilities: np.ndarray) -> float:
    return 100 * float(correct(in_order, probabilities).mean())
