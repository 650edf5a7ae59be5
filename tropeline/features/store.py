"""Rows on disk: a NumPy file read by memory map, and a table of whose rows are whose."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tropeline.core.tables import stream_table, write_table

Vectors = NDArray[Any]
ROWS = pa.schema({"key": pa.string(), "start": pa.int64(), "end": pa.int64()})
LARGEST = float(np.finfo(np.float16).max)


class Store:
    """`store[key]` is the rows that were written for that key."""

    def __init__(self, folder: Path, name: str) -> None:
        self.vectors: Vectors = np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
        self.width: int = self.vectors.shape[1]
        rows = stream_table(folder / f"{name}.parquet")
        self._rows = {row["key"]: slice(row["start"], row["end"]) for row in rows}

    def __getitem__(self, key: str) -> Vectors:
        return self.vectors[self._rows[key]]

    def __contains__(self, key: str) -> bool:
        return key in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)


@contextmanager
def store_writer(folder: Path, name: str) -> Iterator[Callable[[str, Vectors], None]]:
    """Yields a function that adds a block of rows to a key. All of one key's blocks come together.

    Floats are kept in half precision, and integers in 32 bits.
    """
    spans: dict[str, tuple[int, int]] = {}
    total, width, kind = 0, 0, "<f2"

    def write_header() -> None:
        """NumPy leaves room in it for the shape to grow."""
        file.seek(0)
        np.lib.format.write_array_header_1_0(
            file, {"descr": kind, "fortran_order": False, "shape": (total, width)}
        )

    def write(key: str, block: Vectors) -> None:
        nonlocal total, width, kind
        block = halved(block) if block.dtype.kind == "f" else block.astype("<i4")
        file.write(block.tobytes())
        start = spans[key][0] if key in spans else total
        total, width, kind = total + len(block), block.shape[1], block.dtype.str
        spans[key] = start, total

    with (folder / f"{name}.npy").open("wb") as file:
        write_header()
        yield write
        write_header()
    rows = ({"key": key, "start": start, "end": end} for key, (start, end) in spans.items())
    write_table(folder / f"{name}.parquet", rows, ROWS)


def write_store(folder: Path, name: str, blocks: Iterable[tuple[str, Vectors]]) -> None:
    with store_writer(folder, name) as write:
        for key, block in blocks:
            write(key, block)


def halved(vectors: Vectors) -> Vectors:
    return vectors if vectors.dtype == np.float16 else vectors.clip(-LARGEST, LARGEST).astype("<f2")
