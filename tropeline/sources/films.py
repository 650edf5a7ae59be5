"""Films and their tropes, as every source of labels delivers them."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from tropeline.core.tables import Split, write_table

FILMS = pa.schema(
    [
        ("id", pa.string()),
        ("title", pa.string()),
        ("split", pa.string()),
        ("text", pa.string()),
        ("tropes", pa.list_(pa.string())),
    ]
)
TROPES = pa.schema([("name", pa.string()), ("category", pa.string()), ("definition", pa.string())])


class Film(NamedTuple):
    id: str  # its page name on TVTropes
    title: str
    split: Split
    text: str | None  # the synopsis as published
    tropes: list[str]  # all its labels, also those outside the task


class Trope(NamedTuple):
    name: str
    category: str
    definition: str


@dataclass(frozen=True)
class Corpus:
    films: list[Film]
    tropes: list[Trope]  # the task

    def write(self, folder: Path) -> None:
        write_table(folder / "films.parquet", (film._asdict() for film in self.films), FILMS)
        write_table(folder / "tropes.parquet", (trope._asdict() for trope in self.tropes), TROPES)
