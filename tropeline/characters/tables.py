"""Casts as Parquet: a row a character and a row a mention. A film without characters has no rows."""

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from tropeline.characters.cast import Cast, Character
from tropeline.core.tables import read_table, write_table
from tropeline.text.story import Span, Story

CHARACTERS = pa.schema(
    {"film": pa.string(), "character": pa.int32(), "name": pa.string(), "mentions": pa.int32()}
)
MENTIONS = pa.schema(
    {
        "film": pa.string(),
        "character": pa.int32(),
        "start": pa.int32(),
        "end": pa.int32(),
        "text": pa.string(),
    }
)


def write_casts(folder: Path, casts: Mapping[str, Cast], stories: Mapping[str, Story]) -> None:
    numbered = [(film, number, one) for film, cast in casts.items() for number, one in enumerate(cast)]
    characters = (
        {"film": film, "character": number, "name": character.name, "mentions": len(character.mentions)}
        for film, number, character in numbered
    )
    mentions = (
        {"film": film, "character": number, "start": span.start, "end": span.end, "text": stories[film][span]}
        for film, number, character in numbered
        for span in character.mentions
    )
    write_table(folder / "characters.parquet", characters, CHARACTERS)
    write_table(folder / "mentions.parquet", mentions, MENTIONS)


def read_casts(folder: Path) -> dict[str, Cast]:
    """The casts of the films that have any character."""
    spans: dict[tuple[str, int], list[Span]] = {}
    mentions = read_table(folder / "mentions.parquet", ["film", "character", "start", "end"])
    for film, number, start, end in mentions.itertuples(index=False):
        spans.setdefault((film, number), []).append(Span(start, end))
    casts: dict[str, Cast] = {}
    for film, number, name, _ in read_table(folder / "characters.parquet").itertuples(index=False):
        casts.setdefault(film, []).append(Character(name, spans[film, number]))
    return casts
