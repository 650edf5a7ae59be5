"""How well each sentence of a story matches a trope that is described in words. No label is involved."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np

SHARPNESS = 20  # of the soft maximum over a story's sentences
SHRINKAGE = 0.3  # of the covariance, as a share of its mean eigenvalue
TYPICAL_FILMS = 1000


class Space(NamedTuple):
    """Sentence vectors, whitened: what most sentences have in common should not count as a match."""

    whitening: np.ndarray
    sentence_mean: np.ndarray
    description_mean: np.ndarray  # descriptions share a style, which says nothing about their tropes

    @classmethod
    def fit(cls, films: Sequence[np.ndarray], descriptions: Sequence[np.ndarray]) -> Self:
        """Each film and each description is a row a sentence."""
        sentences = unit(np.concatenate(films[:: 1 + len(films) // TYPICAL_FILMS]))
        mean = sentences.mean(axis=0)
        sentences -= mean
        variances, axes = np.linalg.eigh(sentences.T @ sentences / len(sentences))
        whitening = axes / np.sqrt(variances + SHRINKAGE * variances.mean() + 1e-9) @ axes.T
        # A few descriptions say little about their style, and one alone would be its own mean.
        style = unit(np.concatenate(descriptions)).mean(axis=0)
        return cls(whitening, mean, style + (mean - style) / len(descriptions) ** 0.5)

    def queries(self, descriptions: Iterable[np.ndarray]) -> np.ndarray:
        """A row a description."""
        whitened = (unit((unit(rows) - self.description_mean) @ self.whitening) for rows in descriptions)
        return unit(np.array([rows.mean(axis=0) for rows in whitened]))

    def similarities(self, sentences: np.ndarray, queries: np.ndarray) -> np.ndarray:
        """Sentences x queries, as cosines."""
        cosines: np.ndarray = unit((unit(sentences) - self.sentence_mean) @ self.whitening) @ queries.T
        return cosines


def best_match(similarities: np.ndarray) -> np.ndarray:
    """A soft maximum over the sentences, in which a second good match counts too."""
    soft: np.ndarray = np.log(np.exp(SHARPNESS * similarities).sum(axis=0)) / SHARPNESS
    return soft


def unit(rows: np.ndarray) -> np.ndarray:
    rows = rows.astype(np.float32)
    scaled: np.ndarray = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-9)
    return scaled
