"""Accuracy of paragraph order, in percent."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tropeline.evaluation.bootstrap import Bootstrap
from tropeline.evaluation.scores import HeldOut
from tropeline.evaluation.seeds import over_seeds
from tropeline.order.scoring import accuracy, correct


def evaluate(runs: Mapping[int, HeldOut[pd.DataFrame]], bootstrap: Bootstrap, seed: int) -> dict[str, Any]:
    """The first run's accuracy, and its spread over all."""
    by_seed = {key: HeldOut(*map(figures, run)) for key, run in runs.items()}
    first = next(iter(runs))
    test = runs[first].test
    interval = bootstrap.interval(partial(resampled_accuracy, test), test["author"].nunique(), seed)
    return {
        **by_seed[first].test,
        "intervals": {"accuracy": interval},
        "validation": by_seed[first].validation,
        **over_seeds(by_seed, ["accuracy"]),
    }


def figures(scores: pd.DataFrame) -> dict[str, float]:
    return {"accuracy": round(accuracy(*_columns(scores)), 2)}


def resampled_accuracy(scores: pd.DataFrame, draws: np.ndarray) -> np.ndarray:
    """`draws` is resamples x authors: one author's pairs are not independent of each other."""
    by_author = scores.assign(correct=correct(*_columns(scores))).groupby("author")["correct"]
    accuracies: np.ndarray = (
        100 * (draws @ by_author.sum().to_numpy()) / (draws @ by_author.size().to_numpy())
    )
    return accuracies


def _columns(scores: pd.DataFrame) -> tuple[Any, Any]:
    return scores["in_order"].to_numpy(), scores["probability"].to_numpy()
