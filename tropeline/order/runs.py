"""Runs of consecutive paragraphs of any length, dialogue included: the examples for ordering a whole list."""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
import pandas as pd
import pyarrow as pa

from tropeline.core.settings import Count, Limits, Settings
from tropeline.core.tables import Split
from tropeline.order.pairs import capped

RUNS = pa.schema(
    {
        "run": pa.int32(),
        "book": pa.int32(),
        "author": pa.string(),
        "split": pa.string(),
        "paragraphs": pa.list_(pa.string()),  # in story order
    }
)


@dataclass(frozen=True)
class RunSettings(Settings):
    length: Annotated[int, Limits(ge=3, le=10)] = 5
    caps: dict[Split, Count] = field(default_factory=dict)


def make_runs(
    paragraphs: pd.DataFrame, pairs: pd.DataFrame, settings: RunSettings, seed: int
) -> pd.DataFrame:
    """No two runs overlap. Each has the author and the split that its book has in `pairs`."""
    passages = paragraphs.groupby(["book", "passage"], sort=False)
    place, size = passages.cumcount(), passages["book"].transform("size")
    firsts = np.flatnonzero((place % settings.length == 0) & (place + settings.length <= size))
    books = pairs[["book", "author", "split"]].drop_duplicates("book")
    runs = pd.DataFrame({"row": firsts, "book": paragraphs["book"].to_numpy()[firsts]}).merge(books)
    kept, texts = capped(runs, settings.caps, seed), paragraphs["text"].tolist()
    return kept.assign(
        run=kept["row"], paragraphs=kept["row"].map(lambda at: texts[at : at + settings.length])
    )
