"""Parquet tables with a declared schema. Each schema stands beside the code that fills it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, get_args

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from tropeline.core.errors import TropelineError

FORMAT_VERSION = 1
VERSION_KEY = b"tropeline_format"

Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)
HELD_OUT = SPLITS[1:]


def write_table(path: Path, rows: pd.DataFrame | Iterable[Mapping[str, Any]], schema: pa.Schema) -> None:
    if isinstance(rows, pd.DataFrame):
        table = pa.Table.from_pandas(rows, schema, preserve_index=False)
    else:
        table = pa.Table.from_pylist([{name: row[name] for name in schema.names} for row in rows], schema)
    table = table.replace_schema_metadata({VERSION_KEY: str(FORMAT_VERSION)})
    pq.write_table(table, path, compression="zstd")


def read_table(path: Path, columns: list[str] | None = None) -> pd.DataFrame:
    table = pq.read_table(path, columns=columns)
    version = int((table.schema.metadata or {}).get(VERSION_KEY, FORMAT_VERSION))
    if version > FORMAT_VERSION:
        raise TropelineError(
            f"{path} has format {version}, and this release reads up to {FORMAT_VERSION}. Upgrade Tropeline."
        )
    frame: pd.DataFrame = table.to_pandas()
    return frame
