"""Stories as Parquet: their clean text, and their sentences as offsets into it."""

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from tropeline.core.tables import read_table, write_table
from tropeline.text.story import Span, Story

STORIES = pa.schema(
    {
        "id": pa.string(),
        "text": pa.string(),
        "sentence_starts": pa.list_(pa.int32()),
        "sentence_ends": pa.list_(pa.int32()),
    }
)


def write_stories(folder: Path, stories: Mapping[str, Story]) -> None:
    rows = (
        {
            "id": key,
            "text": story.text,
            "sentence_starts": [span.start for span in story.sentences],
            "sentence_ends": [span.end for span in story.sentences],
        }
        for key, story in stories.items()
    )
    write_table(folder / "stories.parquet", rows, STORIES)


def read_stories(folder: Path) -> dict[str, Story]:
    rows = read_table(folder / "stories.parquet", STORIES.names).itertuples(index=False)
    return {
        key: Story(text, list(map(Span, starts.tolist(), ends.tolist()))) for key, text, starts, ends in rows
    }
