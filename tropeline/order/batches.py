"""Training batches that keep a pair's two orders together, so that what differs in a batch is the order."""

import numpy as np

from tropeline.order.dataset import Pairs
from tropeline.training.sampling import shuffled_batches


def paired_batches(
    rng: np.random.Generator, pairs: Pairs, size: int, lengths: np.ndarray | None = None
) -> list[np.ndarray]:
    """Row numbers, `size` pairs a batch. Given each row's length, a batch holds pairs of a like length."""
    numbers = pairs.rows["pair"].to_numpy()
    by_pair = numbers.argsort(kind="stable")
    starts = np.unique(numbers[by_pair], return_index=True)[1]
    orders = np.split(by_pair, starts[1:])  # one row or two
    pair_lengths = np.zeros(len(orders)) if lengths is None else lengths[by_pair[starts]]
    batches = shuffled_batches(rng, pair_lengths, size)
    return [np.concatenate([orders[pair] for pair in batch]) for batch in batches]
