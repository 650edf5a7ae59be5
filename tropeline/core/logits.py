"""From logits to probabilities. A plain install has no SciPy."""

import numpy as np


def sigmoid(logits: np.ndarray) -> np.ndarray:
    probabilities: np.ndarray = (1 + np.tanh(logits / 2)) / 2
    return probabilities
