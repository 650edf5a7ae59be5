"""Splitting books into training, validation and test, so that no writer and no story is on two sides."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import median

from scipy.cluster.hierarchy import DisjointSet

from tropeline.core.errors import TropelineError
from tropeline.core.tables import SPLITS, Split
from tropeline.order.authors import Writer

# A held-out score should not be one author's, so a group may fill only this much of its split.
LARGEST_PART = 0.2


def related_books(
    writers: Mapping[int, list[Writer]], same_text: Iterable[tuple[int, int]]
) -> list[list[int]]:
    """Groups of books that are joined, directly or through others, by a writer or by a text."""
    groups = DisjointSet(writers)
    first_book: dict[str, int] = {}
    for book, people in writers.items():
        for key in (key for person in people for key in person.keys):
            groups.merge(book, first_book.setdefault(key, book))
    for book, other in same_text:
        groups.merge(book, other)
    return sorted(sorted(group) for group in groups.subsets())


def split_books(
    groups: list[list[int]], pairs: Counter[int], shares: Mapping[Split, float], seed: int
) -> dict[int, Split]:
    """Holds out small groups at random until each split in `shares` has that share of the pairs."""
    sized = [(group, size) for group in groups if (size := sum(pairs[book] for book in group))]
    if len(sized) < len(SPLITS):
        raise TropelineError(
            f"A split by author needs pairs from {len(SPLITS)} unrelated authors, and these books have "
            f"{len(sized)}. Choose more books, or widen the limits under `pairs`."
        )
    quotas = {split: share * pairs.total() for split, share in shares.items()}
    largest = max(LARGEST_PART * min(quotas.values()), median(size for _, size in sized))
    random.Random(seed).shuffle(sized)
    sized.remove(max(sized, key=lambda item: item[1]))  # so that training is never empty
    splits: dict[int, Split] = {book: "train" for group in groups for book in group}
    filled: dict[Split, float] = dict.fromkeys(quotas, 0)
    for group, size in sized:
        split = min(filled, key=filled.__getitem__)
        if filled[split] < 1 and size <= largest:
            filled[split] += size / quotas[split]
            splits |= dict.fromkeys(group, split)
    return splits
