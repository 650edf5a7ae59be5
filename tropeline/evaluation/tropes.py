"""F1 and mean average precision of trope scores, in percent. Labels and scores are films x tropes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from sklearn.metrics import f1_score, precision_recall_curve

from tropeline.evaluation.bootstrap import Bootstrap
from tropeline.evaluation.decisions import Rule, Scored, choose_rule, decide
from tropeline.evaluation.scores import HeldOut
from tropeline.evaluation.seeds import over_seeds
from tropeline.tropes.scoring import mean_average_precision


def evaluate(
    runs: Mapping[int, HeldOut[Scored]], bootstrap: Bootstrap, seed: int, top: int | None = None
) -> dict[str, Any]:
    """The first run's figures, and their spread over all. `top` tropes a film take a threshold's place."""
    rules = [choose_rule(run.validation, top) for run in runs.values()]
    by_seed = {
        key: HeldOut(figures(run.validation, rule), figures(run.test, rule))
        for (key, run), rule in zip(runs.items(), rules, strict=True)
    }
    first = next(iter(runs))
    test, rule = runs[first].test, rules[0]
    statistics = {
        "f1": lambda draws: resampled_f1(test, rule, draws)[0],
        "macro_f1": lambda draws: resampled_f1(test, rule, draws)[1],
        "map": lambda draws: resampled_map(test, draws),
    }
    return {
        **by_seed[first].test,
        "intervals": {name: bootstrap.interval(s, len(test.labels), seed) for name, s in statistics.items()},
        "validation": {**by_seed[first].validation, "threshold": None if top else rule},
        **over_seeds(by_seed, ["f1", "map"]),
    }


def figures(scored: Scored, rule: Rule) -> dict[str, float]:
    """The means over tropes are over those that some film has."""
    labels, predicted = scored.labels, decide(scored.scores, rule)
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
# `draws` is resamples x films. A figure by trope is resamples x tropes, and NaN where no film has the trope.


def resampled_f1(scored: Scored, rule: Rule, draws: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Micro-F1 and macro-F1."""
    micro, by_trope = f1_scores(scored.labels, decide(scored.scores, rule), draws)
    return micro, mean_over_tropes(by_trope)


def resampled_map(scored: Scored, draws: np.ndarray) -> np.ndarray:
    return mean_over_tropes(average_precisions(scored, draws))


def f1_scores(labels: np.ndarray, predicted: np.ndarray, draws: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Micro-F1, and F1 by trope."""
    hits, present = draws @ (labels & predicted), draws @ labels
    both = present + draws @ predicted
    by_trope = np.where(present > 0, _ratio(200 * hits, both), np.nan)
    return _ratio(200 * hits.sum(axis=1), both.sum(axis=1)), by_trope


def average_precisions(scored: Scored, draws: np.ndarray) -> np.ndarray:
    by_film, films = np.ascontiguousarray(draws.T), np.arange(len(scored.labels))
    by_trope = []
    for labels, scores in zip(scored.labels.T, scored.scores.T, strict=True):
        # Precision counts only at the scores of films that have the trope. Each film joins at one of them.
        steps = np.unique(-scores[labels])
        joins = csr_array((np.ones(len(films)), (np.searchsorted(steps, -scores), films)))
        guesses, hits = joins @ by_film, joins[:, labels] @ by_film[labels]
        precision = _ratio(hits.cumsum(axis=0), guesses.cumsum(axis=0))
        by_trope.append(_ratio(100 * np.nansum(hits * precision, axis=0), hits.sum(axis=0)))
    return np.column_stack(by_trope)


def mean_over_tropes(values: np.ndarray) -> np.ndarray:
    return _ratio(np.nansum(values, axis=1), np.isfinite(values).sum(axis=1))


def _ratio(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    """NaN where it is undefined."""
    ratio: np.ndarray = numerator / np.where(denominator > 0, denominator, np.nan)
    return ratio
