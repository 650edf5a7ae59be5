"""Casts as Parquet: a row a character and a row a mention. A film without characters has no rows."""

from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path

import pyarrow as pa

from tropeline.characters.cast import Cast, Character
from tropeline.core.tables import stream_groups, table_writer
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


def write_casts(folder: Path, casts: Iterable[tuple[str, Story, Cast]]) -> None:
    with (
        table_writer(folder / "characters.parquet", CHARACTERS) as write_characters,
        table_writer(folder / "mentions.parquet", MENTIONS) as write_mentions,
    ):
        for film, story, cast in casts:
            write_characters(
                {"film": film, "character": number, "name": one.name, "mentions": len(one.mentions)}
                for number, one in enumerate(cast)
            )
            write_mentions(
                {"film": film, "character": number, "start": span.start, "end": span.end, "text": story[span]}
                for number, one in enumerate(cast)
                for span in one.mentions
            )


def read_names(folder: Path, films: Iterable[str]) -> Iterator[list[str]]:
    """Those of each film's characters. `films` are all the films that were written, in their order."""
    for characters in stream_groups(folder / "characters.parquet", "film", films):
        yield [character["name"] for character in characters]


def read_casts(folder: Path, films: Iterable[str]) -> Iterator[Cast]:
    """Each film's cast. `films` are all the films that were written, in their order."""
    films, again = tee(films)
    mentions = stream_groups(folder / "mentions.parquet", "film", again)
    for names, rows in zip(read_names(folder, films), mentions, strict=True):
        spans: list[list[Span]] = [[] for _ in names]
        for row in rows:
            spans[row["character"]].append(Span(row["start"], row["end"]))
        yield list(map(Character, names, spans))
