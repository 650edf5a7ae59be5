"""Parquet tables with a declared schema, written and read a shard at a time.

A shard is one of the file's row groups. Each schema stands beside the code that fills it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

import pyarrow as pa
import pyarrow.parquet as pq

from tropeline.core.errors import TropelineError

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 1
VERSION_KEY = b"tropeline_format"
SHARD_BYTES = 4 << 20
ROWS_AT_ONCE = 64  # as Python objects

Row = Mapping[str, Any]
Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)
HELD_OUT = SPLITS[1:]


@contextmanager
def table_writer(path: Path, schema: pa.Schema) -> Iterator[Callable[[Iterable[Row]], None]]:
    """Yields a function that adds rows."""
    waiting: list[Row] = []
    shard: list[pa.RecordBatch] = []
    size = 0

    def gather(last: bool = False) -> None:
        nonlocal size
        shard.append(pa.RecordBatch.from_pylist(waiting, schema))
        size += shard[-1].nbytes
        waiting.clear()
        if last or size >= SHARD_BYTES:
            writer.write_table(pa.Table.from_batches(shard))
            shard.clear()
            size = 0

    def write(rows: Iterable[Row]) -> None:
        for row in rows:
            waiting.append({name: row[name] for name in schema.names})
            if len(waiting) == ROWS_AT_ONCE:
                gather()

    with pq.ParquetWriter(path, _versioned(schema), compression="zstd") as writer:
        yield write
        gather(last=True)


def write_table(path: Path, rows: "pd.DataFrame | Iterable[Row]", schema: pa.Schema) -> None:
    if hasattr(rows, "columns"):
        table = pa.Table.from_pandas(rows, schema, preserve_index=False)
        pq.write_table(table.replace_schema_metadata(_versioned(schema).metadata), path, compression="zstd")
    else:
        with table_writer(path, schema) as write:
            write(rows)


def read_table(path: Path, columns: list[str] | None = None) -> "pd.DataFrame":
    with _opened(path) as file:
        frame: pd.DataFrame = file.read(columns).to_pandas()
    return frame


def stream_table(path: Path, columns: list[str] | None = None) -> Iterator[dict[str, Any]]:
    with _opened(path) as file:
        for number in range(file.num_row_groups):
            for batch in file.read_row_group(number, columns, use_threads=False).to_batches(ROWS_AT_ONCE):
                yield from batch.to_pylist()


def stream_groups(path: Path, column: str, keys: Iterable[str]) -> Iterator[list[dict[str, Any]]]:
    """The rows of each key, from a table in the same order. A key may have none."""
    groups = groupby(stream_table(path), itemgetter(column))
    found, rows = next(groups, (None, ()))
    for key in keys:
        yield list(rows) if key == found else []
        if key == found:
            found, rows = next(groups, (None, ()))


def count_rows(path: Path) -> int:
    return int(pq.read_metadata(path).num_rows)


def _versioned(schema: pa.Schema) -> pa.Schema:
    return schema.with_metadata({VERSION_KEY: str(FORMAT_VERSION)})


def _opened(path: Path) -> pq.ParquetFile:
    version = int((pq.read_schema(path).metadata or {}).get(VERSION_KEY, FORMAT_VERSION))
    if version > FORMAT_VERSION:
        raise TropelineError(
            f"{path} has format {version}, and this release reads up to {FORMAT_VERSION}. Upgrade Tropeline."
        )
    return pq.ParquetFile(path)
