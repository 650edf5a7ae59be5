"""Bags of words on disk: the vocabulary, its vectors, and how often each story uses each word."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from tropeline.features.store import Store, Vectors, write_store


class Bags:
    """`bags[film]` is the numbers of the film's distinct words, and the count of each."""

    def __init__(self, folder: Path) -> None:
        words = Store(folder, "words")
        self.vectors, self.vocabulary = words.vectors, list(words)
        self._bags = Store(folder, "bags")

    def __getitem__(self, film: str) -> tuple[np.ndarray, np.ndarray]:
        return self._bags[film][:, 0], self._bags[film][:, 1]


def write_bags(
    folder: Path, vocabulary: Sequence[str], vectors: Vectors, bags: Iterable[tuple[str, Mapping[int, int]]]
) -> None:
    write_store(folder, "words", zip(vocabulary, vectors[:, None], strict=True))
    blocks = ((film, np.array(list(bag.items()), np.int32).reshape(-1, 2)) for film, bag in bags)
    write_store(folder, "bags", blocks)
