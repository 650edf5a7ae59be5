"""Fills a trope model's card from its scores on validation."""

import numpy as np
from scipy import optimize, special

from tropeline.evaluation.decisions import Scored, best_threshold, decide
from tropeline.tropes.card import Calibration, Card, TropeFacts, calibration_terms
from tropeline.tropes.dataset import Films

ENOUGH_WORDS = 40  # unless the training texts are short too


def make_card(training: Films, validation: Scored) -> Card:
    threshold = best_threshold(validation)
    predicted = decide(validation.scores, threshold)
    guesses, hits = predicted.sum(axis=0).tolist(), (predicted & validation.labels).sum(axis=0).tolist()
    tropes = [
        TropeFacts(*entry[:3], round(rate, 4), round(right / made, 4) if made else None, made)
        for entry, rate, right, made in zip(
            training.glossary, training.labels.mean(axis=0).tolist(), hits, guesses, strict=True
        )
    ]
    words = [len(text.split()) for text in training.texts]
    min_words = min(ENOUGH_WORDS, max(1, int(np.percentile(words, 1) / 2)))
    return Card(tropes, threshold, calibrate(validation), min_words, max(words))


def calibrate(scored: Scored) -> Calibration:
    """By likelihood, within bounds that keep the scores' order."""
    terms, labels = calibration_terms(scored.scores.ravel()), scored.labels.ravel()

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = terms @ weights
        return np.sum(np.logaddexp(0, logits) - labels * logits), terms.T @ (special.expit(logits) - labels)

    fitted = optimize.minimize(loss, [1, 1, 0], jac=True, bounds=[(0.01, 10), (0, 10), (-20, 20)])
    return Calibration(*fitted.x.round(4).tolist())
