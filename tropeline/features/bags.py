"""Bags of words on disk: the vocabulary, its vectors, and how often each story uses each word."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from tropeline.features.store import Store, Vectors, write_store

WORD = re.compile(r"\w+(?:'t\b)?")


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def bag_of(numbers: Mapping[str, int], text: str) -> dict[int, int]:
    """How often the text uses each word that has a number."""
    return {numbers[word]: count for word, count in Counter(words(text)).items() if word in numbers}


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
