"""The order task's examples: adjacent paragraphs, in both orders, split by author."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from tropeline.core.progress import track
from tropeline.core.settings import Count, Settings, Share
from tropeline.core.tables import SPLITS, Split
from tropeline.order.authors import writers
from tropeline.order.copies import find_repeats
from tropeline.order.splits import related_books, split_books
from tropeline.text.sentences import split_sentences

PAIRS = pa.schema(
    [
        ("pair", pa.int32()),  # the same for both orders
        ("book", pa.int32()),
        ("author", pa.string()),
        ("split", pa.string()),
        ("first", pa.string()),
        ("second", pa.string()),
        ("in_order", pa.bool_()),
    ]
)
# Two books hold the same story when one copies this many paragraphs of the other. Fewer may be quotations.
COPIES_OF_ONE_STORY = 3


@dataclass(frozen=True)
class PairSettings(Settings):
    min_words: Count = 20
    max_words: Count = 500
    min_sentences: Count = 3
    max_sentences: Count = 60
    max_repeated: Share = 0.3
    validation_share: Share = 0.1
    test_share: Share = 0.1
    caps: dict[Split, Count] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.min_words > self.max_words or self.min_sentences > self.max_sentences:
            raise ValueError("min_words and min_sentences cannot exceed max_words and max_sentences")
        if not 0 < self.validation_share < 1 - self.test_share < 1:
            raise ValueError("validation_share and test_share must be above 0, and below 1 together")
        if self.max_repeated == 1:
            raise ValueError("max_repeated must be below 1, or exact copies would stay")


class Candidates:
    """The adjacent pairs still in the running, each known by the row of its first paragraph."""

    def __init__(self, paragraphs: pd.DataFrame) -> None:
        places = paragraphs[["book", "passage"]].to_numpy()
        self.firsts = np.flatnonzero((places[1:] == places[:-1]).all(axis=1))
        self.dropped: dict[str, int] = {}

    @property
    def rows(self) -> NDArray[np.intp]:
        """Of every paragraph that is in a pair."""
        return np.union1d(self.firsts, self.firsts + 1)

    def drop(self, reason: str, faulty: NDArray[np.bool_]) -> None:
        """Drops the pairs that hold a faulty paragraph. `faulty` has a value for each of `rows`."""
        rows = self.rows[faulty]
        lost = np.isin(self.firsts, rows) | np.isin(self.firsts + 1, rows)
        self.firsts, self.dropped[reason] = self.firsts[~lost], int(lost.sum())


def make_pairs(
    paragraphs: pd.DataFrame, credits: Mapping[int, str], settings: PairSettings, seed: int
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Rows of PAIRS and a report, from the table of paragraphs and each book's authors in the catalogue."""
    people = {book: named for book, names in credits.items() if (named := writers(names))}
    books, texts = paragraphs.book.to_numpy(), paragraphs.text
    candidates = Candidates(paragraphs)
    adjacent = len(candidates.firsts)

    # Nobody can say which split an unnamed author's other stories are in.
    candidates.drop("no_named_author", ~np.isin(books[candidates.rows], list(people)))

    words = np.array([len(text.split()) for text in texts.iloc[candidates.rows]])
    candidates.drop("words", (words < settings.min_words) | (words > settings.max_words))

    rows = candidates.rows
    repeats = find_repeats(track(texts.iloc[rows], "Looking for copies"))
    is_copy = repeats.share > settings.max_repeated
    copies = Counter(zip(books[rows][is_copy], books[rows][repeats.source[is_copy]], strict=True))
    candidates.drop("copy", is_copy)

    remaining = track(texts.iloc[candidates.rows], "Counting sentences")
    sentences = np.array([len(split_sentences(text)) for text in remaining])
    candidates.drop("sentences", (sentences < settings.min_sentences) | (sentences > settings.max_sentences))

    pairs = pd.DataFrame({"row": candidates.firsts, "book": books[candidates.firsts]})
    groups = related_books(people, (both for both, count in copies.items() if count >= COPIES_OF_ONE_STORY))
    shares: dict[Split, float] = {"test": settings.test_share, "validation": settings.validation_share}
    pairs["split"] = pairs.book.map(split_books(groups, Counter(pairs.book), shares, seed))
    pairs["author"] = pairs.book.map({book: named[0].name for book, named in people.items()})
    kept = capped(pairs, settings.caps, seed)

    dropped = candidates.dropped | {"over_cap": len(pairs) - len(kept)}
    return both_orders(kept, texts), {
        "pairs": {"adjacent": adjacent, "kept": len(kept), "dropped": dropped},
        "splits": {split: sizes(kept[kept.split == split]) for split in SPLITS},
    }


def capped(pairs: pd.DataFrame, caps: Mapping[Split, int], seed: int) -> pd.DataFrame:
    """Takes a random pair from each author in turn until a split is full."""
    shuffled = pairs.sample(frac=1, random_state=seed)
    in_turns = shuffled.iloc[np.argsort(shuffled.groupby("author").cumcount(), kind="stable")]
    kept: list[pd.DataFrame] = [in_turns[in_turns.split == split][: caps.get(split)] for split in SPLITS]
    return pd.concat(kept).sort_index()


def both_orders(pairs: pd.DataFrame, texts: "pd.Series[str]") -> pd.DataFrame:
    twice = pairs.iloc[np.arange(len(pairs)).repeat(2)].reset_index(drop=True)
    pair, swapped = np.divmod(np.arange(len(twice)), 2)
    rows: pd.DataFrame = twice.assign(
        pair=pair,
        first=texts.iloc[twice.row + swapped].array,
        second=texts.iloc[twice.row + 1 - swapped].array,
        in_order=swapped == 0,
    )[PAIRS.names]
    return rows


def sizes(pairs: pd.DataFrame) -> dict[str, int]:
    return {"pairs": len(pairs), "books": pairs.book.nunique(), "authors": pairs.author.nunique()}
