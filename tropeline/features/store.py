"""Vectors on disk: a half-precision NumPy file read by memory map, and a table of whose rows are whose."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tropeline.core.progress import progress
from tropeline.core.tables import read_table, write_table

T = TypeVar("T")
Vectors = NDArray[np.floating[Any]]
ROWS = pa.schema({"key": pa.string(), "start": pa.int64(), "end": pa.int64()})
LARGEST = float(np.finfo(np.float16).max)


class Store:
    """`store[key]` is the block of rows that `write_store` was given for that key."""

    def __init__(self, folder: Path, name: str) -> None:
        self.vectors: Vectors = np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
        self.width: int = self.vectors.shape[1]
        rows = read_table(folder / f"{name}.parquet").itertuples(index=False)
        self._rows = {key: slice(start, end) for key, start, end in rows}

    def __getitem__(self, key: str) -> Vectors:
        return self.vectors[self._rows[key]]


def write_store(
    folder: Path, name: str, counts: Mapping[str, int], width: int, blocks: Iterable[Vectors]
) -> None:
    """Streams `blocks` to disk. Their rows belong to the keys of `counts` in turn, so many to each."""
    rows, total = [], 0
    for key, count in counts.items():
        rows.append({"key": key, "start": total, "end": (total := total + count)})
    write_table(folder / f"{name}.parquet", rows, ROWS)

    header = {"descr": "<f2", "fortran_order": False, "shape": (total, width)}
    written = 0
    with (folder / f"{name}.npy").open("wb") as file, progress(f"Vectors of {name}", total) as advance:
        np.lib.format.write_array_header_1_0(file, header)
        for block in blocks:
            file.write(block.clip(-LARGEST, LARGEST).astype("<f2").tobytes())
            written += len(block)
            advance(len(block))
    if written != total:
        raise ValueError(f"{name}: expected {total} rows and got {written}")


def in_blocks(encode: Callable[[Sequence[T]], Vectors], items: Sequence[T], size: int) -> Iterator[Vectors]:
    """Encodes `size` items at a time: enough to sort into even batches, and few enough to hold."""
    for start in range(0, len(items), size):
        yield encode(items[start : start + size])
