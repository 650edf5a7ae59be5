"""What a trained model's folder says of its answers, so that a reader knows how far to trust them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from tropeline.core.logits import sigmoid

LEAST_SCORE = 1e-4  # a ridge regression's scores run past 0 and 1


class Calibration(NamedTuple):
    """From scores to probabilities, with one slope for low scores and one for high (Kull et al., 2017)."""

    low: float
    high: float
    intercept: float

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        return sigmoid(calibration_terms(scores) @ self)


def calibration_terms(scores: np.ndarray) -> np.ndarray:
    inside = scores.astype(float).clip(LEAST_SCORE, 1 - LEAST_SCORE)
    return np.stack([np.log(inside), -np.log1p(-inside), np.ones(inside.shape)], axis=-1)


@dataclass(frozen=True)
class TropeFacts:
    name: str
    category: str
    meaning: str
    base_rate: float  # the share of training stories that have it
    precision: float | None  # the share of its predictions on validation that were right, if it had any
    validation_predictions: int  # how many that was


@dataclass(frozen=True)
class Card:
    tropes: Sequence[TropeFacts]
    threshold: float  # the score from which on a trope is predicted
    calibration: Calibration
    min_words: int  # a shorter text is not judged
    max_words: int  # of the longest training text

    @classmethod
    def from_json(cls, card: Mapping[str, Any]) -> Self:
        tropes = [TropeFacts(**trope) for trope in card["tropes"]]
        return cls(
            tropes,
            float(card["threshold"]),
            Calibration(*card["calibration"]),
            int(card["min_words"]),
            int(card["max_words"]),
        )
