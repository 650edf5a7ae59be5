"""From crawled films to a corpus: clean text, the task's labels, and no text in two splits."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import pandas as pd
import pyarrow as pa

from tropeline.core.errors import TropelineError
from tropeline.core.progress import track
from tropeline.core.tables import SPLITS
from tropeline.text.cleaning import clean
from tropeline.text.sentences import split_sentences
from tropeline.text.story import Story

FILMS = pa.schema(
    {
        "id": pa.string(),
        "title": pa.string(),
        "split": pa.string(),
        "tropes": pa.list_(pa.string()),  # all of the film's labels, also those outside the task
    }
)


@dataclass(frozen=True)
class Corpus:
    films: pd.DataFrame
    stories: dict[str, Story]
    dropped: dict[str, str]  # each film that was left out, and why

    def report(self) -> dict[str, Any]:
        return {
            "kept": {split: int((self.films["split"] == split).sum()) for split in SPLITS},
            "dropped": dict(sorted(Counter(self.dropped.values()).items())),
        }


def build_corpus(crawled: pd.DataFrame, wrong_plots: Collection[str]) -> Corpus:
    """Keeps the source's splits. Of a text that crosses them, the copy in the latest split stays."""
    films = crawled.assign(
        text=[clean(text).text for text in track(crawled["text"].fillna(""), "Cleaning")],
        rank=crawled["split"].map(SPLITS.index),
    )
    wording = films["text"].map(lambda text: "".join(filter(str.isalnum, text.lower())))
    faults = {
        "no synopsis": wording == "",
        "same text in a later split": films["rank"] < films["rank"].groupby(wording).transform("max"),
        # Test films stay even so: scores must compare with those published on the same films.
        "plot of another work": films["id"].isin(wrong_plots) & (films["split"] != "test"),
    }
    dropped: dict[str, str] = {}
    for reason, at_fault in faults.items():
        dropped = dict.fromkeys(films["id"][at_fault], reason) | dropped

    kept = films[~films["id"].isin(dropped)]
    for split in SPLITS:
        if not (kept["split"] == split).any():
            raise TropelineError(f"Of {len(films)} films, none with a synopsis is in the {split} split.")
    stories = [Story(text, split_sentences(text)) for text in track(kept["text"], "Sentences")]
    return Corpus(kept[FILMS.names], dict(zip(kept["id"], stories, strict=True)), dropped)
