"""Bags of words on disk: the vocabulary, its vectors, and how often each story uses each word."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from tropeline.core.tables import read_table, write_table
from tropeline.features.store import Store, Vectors, write_store

BAGS = pa.schema({"film": pa.string(), "words": pa.list_(pa.int32()), "counts": pa.list_(pa.int32())})


class Bags:
    """`bags[film]` is the numbers of the film's distinct words, and the count of each."""

    def __init__(self, folder: Path) -> None:
        self.vectors = Store(folder, "words").vectors
        self.vocabulary: list[str] = read_table(folder / "words.parquet")["key"].tolist()
        rows = read_table(folder / "bags.parquet").itertuples(index=False)
        self._bags = {film: (words, counts) for film, words, counts in rows}

    def __getitem__(self, film: str) -> tuple[np.ndarray, np.ndarray]:
        return self._bags[film]


def write_bags(
    folder: Path, vocabulary: Sequence[str], vectors: Vectors, bags: Mapping[str, Mapping[int, int]]
) -> None:
    write_store(folder, "words", dict.fromkeys(vocabulary, 1), vectors.shape[1], [vectors])
    rows = ({"film": film, "words": list(bag), "counts": list(bag.values())} for film, bag in bags.items())
    write_table(folder / "bags.parquet", rows, BAGS)
