"""F1 and mean average precision of trope scores, in percent. Labels and scores are films x tropes."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score, precision_recall_curve

from tropeline.evaluation.bootstrap import Bootstrap
from tropeline.tropes.scoring import mean_average_precision


class Scored(NamedTuple):
    labels: np.ndarray
    scores: np.ndarray


def evaluate(validation: Scored, test: Scored, bootstrap: Bootstrap, seed: int) -> dict[str, Any]:
    threshold = best_threshold(validation)
    statistics = {
        "f1": lambda draws: resampled_f1(test, threshold, draws)[0],
        "macro_f1": lambda draws: resampled_f1(test, threshold, draws)[1],
        "map": lambda draws: resampled_map(test, draws),
    }
    return {
        **figures(test, threshold),
        "intervals": {name: bootstrap.interval(s, len(test.labels), seed) for name, s in statistics.items()},
        "validation": {**figures(validation, threshold), "threshold": threshold},
    }


def best_threshold(scored: Scored) -> float:
    """The score from which on a trope counts as predicted, for the best micro-F1. All tropes share it."""
    precision, recall, thresholds = precision_recall_curve(scored.labels.ravel(), scored.scores.ravel())
    return float(thresholds[np.nanargmax(_ratio(precision * recall, precision + recall)[:-1])])


def figures(scored: Scored, threshold: float) -> dict[str, float]:
    """The means over tropes are over those that some film has."""
    labels, predicted = scored.labels, scored.scores >= threshold
    by_trope = [f1_score(labels[:, t], predicted[:, t]) for t in np.flatnonzero(labels.any(axis=0))]
    return {
        "f1": round(100 * f1_score(labels.ravel(), predicted.ravel()), 2),
        "macro_f1": round(100 * float(np.mean(by_trope)), 2),
        "map": round(mean_average_precision(*scored), 2),
    }


def precision_at_each_recall(scored: Scored) -> pd.DataFrame:
    """The micro-averaged curve, at each percent of recall."""
    precision, recall, _ = precision_recall_curve(scored.labels.ravel(), scored.scores.ravel())
    percents = np.arange(1, 101)
    reached = np.searchsorted(recall[::-1], percents / 100)
    return pd.DataFrame({"recall": percents, "precision": (100 * precision[::-1][reached]).round(2)})


# The same figures for all resamples at once: a call to scikit-learn for each would take minutes.
# `draws` is resamples x films.


def resampled_f1(scored: Scored, threshold: float, draws: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Micro-F1 and macro-F1."""
    predicted = scored.scores >= threshold
    hits, present = draws @ (scored.labels & predicted), draws @ scored.labels
    both = present + draws @ predicted
    by_trope = np.where(present > 0, _ratio(2 * hits, both), np.nan)
    return 100 * _ratio(2 * hits.sum(axis=1), both.sum(axis=1)), _percent_over_tropes(by_trope)


def resampled_map(scored: Scored, draws: np.ndarray) -> np.ndarray:
    by_trope = []
    for labels, scores in zip(scored.labels.T, scored.scores.T, strict=True):
        ranking = np.argsort(-scores)
        ranked, has_trope = draws[:, ranking], labels[ranking]
        descending = -scores[ranking]
        # Each film that has the trope is judged at the last place among those with its score.
        places = np.searchsorted(descending, descending[has_trope], side="right") - 1
        precision = _ratio((ranked * has_trope).cumsum(axis=1)[:, places], ranked.cumsum(axis=1)[:, places])
        positives = ranked[:, has_trope]
        by_trope.append(_ratio(np.nansum(positives * precision, axis=1), positives.sum(axis=1)))
    return _percent_over_tropes(np.column_stack(by_trope))


def _percent_over_tropes(values: np.ndarray) -> np.ndarray:
    return _ratio(100 * np.nansum(values, axis=1), np.isfinite(values).sum(axis=1))


def _ratio(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    """NaN where it is undefined."""
    ratio: np.ndarray = numerator / np.where(denominator > 0, denominator, np.nan)
    return ratio
