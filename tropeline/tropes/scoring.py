"""The score that trope models are chosen and compared by."""

import numpy as np

from tropeline.core.errors import TropelineError


def mean_average_precision(labels: np.ndarray, scores: np.ndarray) -> float:
    """In percent, over the tropes that some film has: for any other, average precision is undefined."""
    from sklearn.metrics import average_precision_score  # a plain install, which can run MulCom, lacks it

    if not (used := np.flatnonzero(labels.any(axis=0))).size:
        raise TropelineError(f"None of the {len(labels)} films of a held-out split has any of the tropes.")
    return 100 * float(np.mean([average_precision_score(labels[:, t], scores[:, t]) for t in used]))
