"""Runs of consecutive paragraphs of any length, dialogue included: the examples for ordering a whole list."""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
import pandas as pd
import pyarrow as pa

from tropeline.core.progress import track
from tropeline.core.settings import Count, Limits, Settings
from tropeline.core.tables import Split
from tropeline.order.copies import find_repeats
from tropeline.order.pairs import PairSettings, capped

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
    paragraphs: pd.DataFrame, pairs: pd.DataFrame, settings: RunSettings, limits: PairSettings, seed: int
) -> pd.DataFrame:
    """No two runs overlap, and none holds a copy. Each has its book's author and split in `pairs`."""
    passages = paragraphs.groupby(["book", "passage"], sort=False)
    place, size = passages.cumcount(), passages["book"].transform("size")
    firsts = np.flatnonzero((place % settings.length == 0) & (place + settings.length <= size))
    books = pairs[["book", "author", "split"]].drop_duplicates("book")
    runs = pd.DataFrame({"row": firsts, "book": paragraphs["book"].to_numpy()[firsts]}).merge(books)
    is_copy = _copies(paragraphs["text"], paragraphs["book"].map(books.set_index("book")["split"]), limits)
    has_copy = runs["row"].map(lambda at: is_copy[at : at + settings.length].any()).astype(bool)
    kept, texts = capped(runs.loc[~has_copy], settings.caps, seed), paragraphs["text"].tolist()
    return kept.assign(
        run=kept["row"], paragraphs=kept["row"].map(lambda at: texts[at : at + settings.length])
    )


def _copies(texts: "pd.Series[str]", splits: "pd.Series[str]", limits: PairSettings) -> np.ndarray:
    """An original counts as one too if its copy is in another split. Short texts recur by chance."""
    rows = np.flatnonzero(splits.notna() & (texts.map(lambda text: len(text.split())) >= limits.min_words))
    repeats = find_repeats(track(texts.iloc[rows], "Looking for copies"))
    copies, originals = (some[repeats.share > limits.max_repeated] for some in (rows, rows[repeats.source]))
    crossing = splits.to_numpy()[copies] != splits.to_numpy()[originals]
    return np.isin(np.arange(len(texts)), [*copies, *originals[crossing]])
