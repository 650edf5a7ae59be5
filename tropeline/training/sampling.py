"""Drawing an epoch's batches."""

import numpy as np

BATCHES_A_POOL = 8


def shuffled_batches(rng: np.random.Generator, lengths: np.ndarray, size: int) -> list[np.ndarray]:
    """Row numbers in random batches. Rows are sorted by length within small pools, which saves padding."""
    batches = []
    for pool in cut(rng.permutation(len(lengths)), size * BATCHES_A_POOL):
        batches += cut(pool[np.argsort(lengths[pool], kind="stable")], size)
    return [batches[index] for index in rng.permutation(len(batches))]


def cut(rows: np.ndarray, size: int) -> list[np.ndarray]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]
