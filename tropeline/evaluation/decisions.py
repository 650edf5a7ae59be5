"""From trope scores to predicted tropes. Labels and scores are films x tropes.

The `study` command uses this in a plain install, which has no scikit-learn.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from tropeline.evaluation.scores import HeldOut, read_scores


class Scored(NamedTuple):
    labels: np.ndarray
    scores: np.ndarray

    @classmethod
    def from_rows(cls, rows: pd.DataFrame) -> "Scored":
        return cls(np.stack(rows["labels"].tolist()), np.stack(rows["scores"].tolist()))


@dataclass(frozen=True)
class Top:
    """Predicts each film's best-scored tropes. Of equal scores, the earlier trope's wins."""

    count: int


Rule = float | Top  # a number is a threshold


def read_scored(folder: Path) -> dict[int, HeldOut[Scored]]:
    """A trope model's scores by seed, the first seed first."""
    return {seed: HeldOut(*map(Scored.from_rows, splits)) for seed, splits in read_scores(folder).items()}


def choose_rule(validation: Scored, top: int | None) -> Rule:
    return Top(top) if top else best_threshold(validation)


def best_threshold(scored: Scored) -> float:
    """The score from which on a trope counts as predicted, for the best micro-F1. All tropes share it."""
    scores, positive = np.sort(scored.scores, axis=None), np.sort(scored.scores[scored.labels])
    thresholds = np.unique(scores)
    guesses, hits = (len(some) - np.searchsorted(some, thresholds) for some in (scores, positive))
    return float(thresholds[np.argmax(hits / (guesses + len(positive)))])


def decide(scores: np.ndarray, rule: Rule) -> np.ndarray:
    if isinstance(rule, Top):
        return np.argsort(-scores, kind="stable").argsort() < rule.count
    return scores >= rule
