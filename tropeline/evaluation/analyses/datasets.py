"""What the two datasets hold: the trope paper's Tables 1 to 3 and Figure 2, and the order paper's Table 2."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tropeline.core.tables import SPLITS
from tropeline.evaluation import published
from tropeline.evaluation.analyses.rows import rounded
from tropeline.tropes.labels import Labels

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
        "occurrence": occurrence(labels.films),
        "tropes": {
            "name": labels.tropes.index.tolist(),
            "category": labels.tropes["category"].tolist(),
            "share": rounded(100 * labels.table.mean()),
            "test_share": rounded(100 * labels.of("test").mean()),
        },
        "overlaps": overlaps(labels.table),
    }


def occurrence(films: pd.DataFrame) -> dict[str, Any]:
    """Of all labels, also those outside the task: the paper's Tables 1 and 2 count its 144, not its 95."""
    every = films.explode("tropes", ignore_index=True)
    counts = pd.crosstab(every["tropes"], every["split"]).reindex(columns=SPLITS, fill_value=0)
    return {split: _spread(100 * counts[split] / (films["split"] == split).sum()) for split in SPLITS}


def overlaps(table: pd.DataFrame) -> dict[str, Any]:
    """The closest pairs of tropes by each measure, and where the paper's pairs rank.

    The paper says that it ranks by intersection over union, but on TiMoS its pairs are the top by lift.
    """
    has, names = table.to_numpy(dtype=float), table.columns.to_numpy()
    together, films = has.T @ has, has.sum(axis=0)
    one, other = np.nonzero(np.triu(together, 1))
    both = together[one, other]
    measures = {
        "iou": 100 * both / (films[one] + films[other] - both),
        "lift": len(has) * both / (films[one] * films[other]),
    }
    pairs = pd.DataFrame({"tropes": np.column_stack([names[one], names[other]]).tolist()})
    for measure, values in measures.items():
        pairs[measure] = values.round(2)
        pairs[f"{measure}_rank"] = pd.Series(values).rank(ascending=False, method="min").astype(int)
    known = {frozenset(pair["tropes"]): pair for pair in pairs.to_dict("records")}
    top = len(published.OVERLAPS)
    return {
        **{measure: pairs.nsmallest(top, f"{measure}_rank").to_dict("records") for measure in measures},
        "published": [known.get(frozenset(pair), {}) | {"tropes": list(pair)} for pair in published.OVERLAPS],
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
