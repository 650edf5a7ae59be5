"""Stories as Parquet: their clean text, and their sentences as offsets into it."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa

from tropeline.core.tables import count_rows, stream_table, write_table
from tropeline.text.story import Span, Story

STORIES = pa.schema(
    {
        "id": pa.string(),
        "text": pa.string(),
        "sentence_starts": pa.list_(pa.int32()),
        "sentence_ends": pa.list_(pa.int32()),
    }
)


def write_stories(folder: Path, stories: Iterable[tuple[str, Story]]) -> None:
    rows = (
        {
            "id": key,
            "text": story.text,
            "sentence_starts": [span.start for span in story.sentences],
            "sentence_ends": [span.end for span in story.sentences],
        }
        for key, story in stories
    )
    write_table(folder / "stories.parquet", rows, STORIES)


def read_stories(folder: Path) -> Iterator[tuple[str, Story]]:
    for row in stream_table(folder / "stories.parquet"):
        yield row["id"], Story(row["text"], list(map(Span, row["sentence_starts"], row["sentence_ends"])))


def read_ids(folder: Path) -> Iterator[str]:
    return (row["id"] for row in stream_table(folder / "stories.parquet", ["id"]))


def count_stories(folder: Path) -> int:
    return count_rows(folder / "stories.parquet")
