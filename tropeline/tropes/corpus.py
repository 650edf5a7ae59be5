"""From crawled films to a corpus: clean text, the task's labels, and no text in two splits."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa

from tropeline.core.errors import TropelineError
from tropeline.core.tables import SPLITS
from tropeline.text.cleaning import clean
from tropeline.text.story import Span, Story
from tropeline.work.job import Job, as_json

FILMS = pa.schema(
    {
        "id": pa.string(),
        "title": pa.string(),
        "split": pa.string(),
        "tropes": pa.list_(pa.string()),  # all of the film's labels, also those outside the task
    }
)


@dataclass(frozen=True)
class CleanSynopses(Job[str, Story]):
    def load(self) -> Callable[[Sequence[str]], Iterable[bytes]]:
        from tropeline.text.sentences import split_sentences

        def cleaned(synopsis: str) -> bytes:
            text = clean(synopsis).text
            return as_json([text, split_sentences(text)])

        return lambda synopses: map(cleaned, synopses)

    def parse(self, content: bytes) -> Story:
        text, sentences = json.loads(content)
        return Story(text, [Span(*span) for span in sentences])


def wording(story: Story) -> str:
    """A digest that is blind to case and punctuation. It is empty for a story without words."""
    letters = "".join(filter(str.isalnum, story.text.lower()))
    return letters and hashlib.sha256(letters.encode()).hexdigest()


def films_to_drop(films: pd.DataFrame, wrong_plots: Collection[str]) -> dict[str, str]:
    """The reason for each, from the columns `id`, `split` and `wording`.

    The source's splits stay. Of a text that crosses them, the copy in the latest split is kept.
    """
    rank = films["split"].map(SPLITS.index)
    faults = {
        "no synopsis": films["wording"] == "",
        "same text in a later split": rank < rank.groupby(films["wording"]).transform("max"),
        # Test films stay even so: scores must compare with those published on the same films.
        "plot of another work": films["id"].isin(wrong_plots) & (films["split"] != "test"),
    }
    dropped: dict[str, str] = {}
    for reason, at_fault in faults.items():
        dropped = dict.fromkeys(films["id"][at_fault], reason) | dropped

    for split in SPLITS:
        if films["id"][films["split"] == split].isin(dropped).all():
            raise TropelineError(f"Of {len(films)} films, none with a synopsis is in the {split} split.")
    return dropped
