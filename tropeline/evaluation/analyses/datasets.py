"""What the two datasets hold: the trope paper's Tables 1 to 3 and Figure 2, and the order paper's Table 2."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tropeline.core.tables import SPLITS
from tropeline.evaluation import published
from tropeline.evaluation.analyses.rows import rounded
from tropeline.evaluation.labels import Labels

# The papers count punctuation and clitics as tokens. These patterns run in Arrow, and spare loading spaCy.
TOKEN = r"'?[\pL\pN]+|\S"
SENTENCE_END = r"""\pL\pL[.!?]+["')\]]* +["'(]*\p{Lu}"""
TITLE = r"\b(?:Mr|Mrs|Ms|Dr|St)\. +\p{Lu}"


def describe_films(labels: Labels, stories: pd.DataFrame, characters: pd.DataFrame) -> dict[str, Any]:
    stories, cast = stories.set_index("id"), characters.groupby("film")["mentions"]
    counts = pd.DataFrame(
        {
            "tropes": labels.films["tropes"].map(len),
            "tokens": _count(stories["text"], TOKEN),
            "sentences": stories["sentence_starts"].map(len),
            "characters": cast.size(),
            "mentions": cast.sum(),
        }
    ).fillna(0)
    return {
        "sizes": {split: len(labels.of(split)) for split in SPLITS},
        "synopses": {
            split: {name: _spread(counts.loc[labels.of(split).index, name]) for name in counts.columns}
            for split in SPLITS
        },
        "occurrence": {split: _spread(100 * labels.of(split).mean()) for split in SPLITS},
        "tropes": {
            "name": labels.tropes.index.tolist(),
            "category": labels.tropes["category"].tolist(),
            "share": rounded(100 * labels.table.mean()),
            "test_share": rounded(100 * labels.of("test").mean()),
        },
        "overlaps": overlaps(labels.table),
    }


def overlaps(table: pd.DataFrame) -> dict[str, Any]:
    """The pairs of tropes with the highest intersection over union, and where the paper's pairs rank."""
    has, names = table.to_numpy(dtype=float), table.columns.tolist()
    both, films = has.T @ has, has.sum(axis=0)
    iou = 100 * both / np.maximum(films + films[:, None] - both, 1)
    ranked = sorted(combinations(range(len(names)), 2), key=lambda pair: -iou[pair])
    pairs = {
        frozenset(tropes): {"tropes": tropes, "rank": rank, "iou": rounded(iou[pair])}
        for rank, pair in enumerate(ranked, 1)
        if (tropes := [names[number] for number in pair]) and both[pair]
    }
    return {
        "top": list(pairs.values())[: len(published.OVERLAPS)],
        "published": [pairs.get(frozenset(pair), {}) | {"tropes": list(pair)} for pair in published.OVERLAPS],
    }


def describe_pairs(pairs: pd.DataFrame) -> dict[str, Any]:
    paragraphs = pairs["first"].drop_duplicates()  # each pair is there in both orders
    sentences = 1 + _count(paragraphs, SENTENCE_END) - _count(paragraphs, TITLE)
    return {
        **{split: int((pairs["split"] == split).sum()) for split in SPLITS},
        "paragraphs": len(paragraphs),
        "tokens": rounded(_count(paragraphs, TOKEN).mean()),
        "sentences": rounded(sentences.mean()),
    }


def _count(texts: "pd.Series[str]", pattern: str) -> "pd.Series[int]":
    return pd.Series(pc.count_substring_regex(pa.array(texts), pattern).to_numpy(), texts.index)


def _spread(values: "pd.Series[Any]") -> Any:
    """In the order of the paper's columns."""
    return rounded([values.median(), values.mean(), values.min(), values.max(), values.std(ddof=0)])
