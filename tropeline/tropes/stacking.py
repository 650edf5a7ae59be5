"""Fits the `best` detector: a kernel ridge regression, then a logistic regression on its held-out scores.

Shapes: N films, T tropes, L labels (the tropes and some extra ones), V terms, D values in a summary.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import numpy as np
from scipy import linalg, sparse, special

from tropeline.core.settings import Count, Limits, NonNegative, Positive, Settings
from tropeline.text.story import Story
from tropeline.tropes.matching import Space, unit
from tropeline.tropes.stack import Stack, Summary
from tropeline.tropes.terms import Terms, count_terms, log_length

COMMON_TERM = 0.03  # of the films. Such terms are multiplied as a dense matrix, many times as fast
NEWTON_STEPS = 8


@dataclass(frozen=True)
class KernelWeights(Settings):
    """Of each part of a summary, beside TF-IDF's 1. The matches add nothing here, and have none."""

    length: NonNegative
    mean: NonNegative
    ending: NonNegative


@dataclass(frozen=True)
class Stacking(Settings):
    min_films: Count  # that must use a word
    kernel: KernelWeights
    penalty: Positive
    extra_tropes: Annotated[int, Limits(ge=0, strict=True)]  # of the labels outside the task, the commonest
    pooling: Positive | None  # of tropes that occur together; a larger value keeps fewer directions
    descriptions: bool  # whether a trope's own description has a say, by its words and by its meaning


class Example(NamedTuple):
    """A story, or a trope's description."""

    terms: Counter[str]
    length: float
    sentences: np.ndarray

    @classmethod
    def of(cls, story: Story, sentences: np.ndarray) -> Self:
        return cls(count_terms(story.text, stemmed=True), log_length(story.text), sentences)


def fit_stack(
    films: Sequence[Example], labels: np.ndarray, descriptions: Sequence[Example], settings: Stacking
) -> Stack:
    """`labels` is N x L, and its first columns are the tropes that `descriptions` describe."""
    tropes, counts = len(descriptions), [film.terms for film in films]
    terms = Terms.fit(counts, settings.min_films, stemmed=True)
    words = terms.matrix(counts).astype(np.float32)  # N x V
    space = Space.fit([film.sentences for film in films], [one.sentences for one in descriptions])
    queries = space.queries(one.sentences for one in descriptions)
    summaries = [Summary.of(f.length, f.sentences, space.similarities(f.sentences, queries)) for f in films]
    parts = Summary(*map(np.array, zip(*summaries, strict=True)))
    summary, scales = np.hstack(parts), _scales(parts, settings.kernel)  # N x D, and D
    centre = summary.mean(axis=0)
    scaled = (summary - centre) * scales

    frequency = (labels.sum(axis=0) + 0.5) / (len(films) + 1)
    deviation = np.sqrt(frequency * (1 - frequency))
    targets = ((labels - frequency) / deviation).astype(np.float32)
    duals, held_out = _ridge(_gram(words, scaled), targets, settings.penalty)

    # Each signal is a linear function of a film's words and summary, so their weighted sum is one too.
    no_words, no_summary = np.zeros((words.shape[1], tropes)), np.zeros((len(centre), tropes))

    def from_ridge(mix: np.ndarray) -> Signal:
        mix = (mix / deviation)[:, :tropes]
        return Signal(held_out @ mix, words.T @ (duals @ mix), scales[:, None] * scaled.T @ (duals @ mix))

    def direct(of_terms: np.ndarray, of_summary: np.ndarray) -> Signal:
        return Signal(words @ of_terms + (summary - centre) @ of_summary, of_terms, of_summary)

    signals = [from_ridge(np.eye(len(frequency)))]
    if settings.pooling:
        # From the labels alone. Directions found in the scores would flatter those same scores.
        together = targets.T @ targets / len(films)
        signals.append(
            from_ridge(np.linalg.solve(together + settings.pooling * np.eye(len(together)), together))
        )
    if settings.descriptions:
        signals += [
            direct(no_words, np.eye(len(centre), 1) + no_summary),  # length, since long stories match more
            direct(no_words, np.eye(len(centre), tropes, tropes - len(centre))),  # the trope's own match
            direct(_keywords(terms, descriptions), no_summary),
        ]

    values, of_terms, of_summary = (np.stack(part, axis=-1) for part in zip(*signals, strict=True))
    prior, typical = special.logit(frequency[:tropes]), values.mean(axis=0)
    weights, shift = _logistic(values - typical, prior, labels[:, :tropes])
    bias = prior + shift - (typical + np.tensordot(centre, of_summary, 1)) @ weights
    return Stack(terms, space, queries, (of_terms @ weights).astype(np.float16), of_summary @ weights, bias)


class Signal(NamedTuple):
    """Something that speaks for each trope."""

    values: np.ndarray  # N x T, each as if its film had not been trained on
    of_terms: np.ndarray  # V x T
    of_summary: np.ndarray  # D x T


def _scales(parts: Summary, kernel: KernelWeights) -> np.ndarray:
    """They give each part's variances the sum that `kernel` names."""
    squares = [
        np.full(part.shape[1], getattr(kernel, name, 0) / (part.var(axis=0).sum() + 1e-6))
        for name, part in parts._asdict().items()
    ]
    scales: np.ndarray = np.sqrt(np.concatenate(squares), dtype=np.float32)
    return scales


def _gram(words: sparse.csr_array, dense: np.ndarray) -> np.ndarray:
    is_common = np.bincount(words.indices, minlength=words.shape[1]) > COMMON_TERM * len(dense)
    dense, rare = np.hstack([dense, words[:, is_common].toarray()]), words[:, ~is_common]
    gram: np.ndarray = dense @ dense.T
    for start in range(0, len(gram), 1024):
        gram[start : start + 1024] += (rare[start : start + 1024] @ rare.T).toarray()
    return gram


def _ridge(gram: np.ndarray, targets: np.ndarray, penalty: float) -> tuple[np.ndarray, np.ndarray]:
    """The dual coefficients, and each film's leave-one-out prediction, which has a closed form."""
    gram[np.diag_indices_from(gram)] += penalty
    root = linalg.lapack.strtri(linalg.cholesky(gram.T, overwrite_a=True), overwrite_c=True)[0]
    duals = root @ (root.T @ targets)
    return duals, targets - duals / np.einsum("ij,ij->i", root, root)[:, None]


def _keywords(terms: Terms, descriptions: Sequence[Example]) -> np.ndarray:
    """V x T: the words of each description, the more so the fewer other descriptions use them."""
    used = terms.matrix([one.terms for one in descriptions]).toarray()
    return unit(used * np.log((1 + len(used)) / (1 + (used > 0).sum(axis=0)))).T


def _logistic(values: np.ndarray, prior: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, float]:
    """A weight a signal, which all tropes share, and a shift of their prior logits."""
    spreads = values.std(axis=(0, 1)) + 1e-6
    inputs = np.column_stack([(values / spreads).reshape(labels.size, -1), np.ones(labels.size)])
    offsets, weights = np.tile(prior, len(labels)), np.zeros(inputs.shape[1])
    for _ in range(NEWTON_STEPS):  # under a unit Gaussian prior, which matters only on a tiny corpus
        chances = special.expit(inputs @ weights + offsets)
        curvature = (inputs.T * (chances * (1 - chances))) @ inputs + np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (labels.ravel() - chances) - weights)
    return weights[:-1] / spreads, weights[-1]
