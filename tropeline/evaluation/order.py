"""Accuracy of paragraph order, in percent."""

from typing import Any

import pandas as pd

from tropeline.evaluation.bootstrap import Bootstrap
from tropeline.order.scoring import accuracy, correct


def evaluate(validation: pd.DataFrame, test: pd.DataFrame, bootstrap: Bootstrap, seed: int) -> dict[str, Any]:
    """The interval resamples whole authors: one author's pairs are not independent of each other."""
    by_author = test.assign(correct=correct(*_columns(test))).groupby("author")["correct"]
    right, rows = by_author.sum().to_numpy(), by_author.size().to_numpy()
    interval = bootstrap.interval(lambda draws: 100 * (draws @ right) / (draws @ rows), len(rows), seed)
    return {
        "accuracy": round(accuracy(*_columns(test)), 2),
        "intervals": {"accuracy": interval},
        "validation": {"accuracy": round(accuracy(*_columns(validation)), 2)},
    }


def _columns(scores: pd.DataFrame) -> tuple[Any, Any]:
    return scores["in_order"].to_numpy(), scores["probability"].to_numpy()
