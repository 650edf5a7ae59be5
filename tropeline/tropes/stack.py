"""The `best` detector once it is trained: one linear layer over a story's words and its sentences' summary.

`tropeline.tropes.stacking` fits it in stages, and folds them into these few matrices.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from tropeline.core.logits import sigmoid
from tropeline.text.story import Story
from tropeline.tropes.matching import Space, best_match, unit
from tropeline.tropes.terms import Terms, log_length

ENDING_SENTENCES = 4
EVIDENCE_A_TROPE = 3
LEAST_SUPPORT = 0.5  # beside that of a trope's best sentence


class Summary(NamedTuple):
    length: np.ndarray
    mean: np.ndarray  # of the sentence vectors
    ending: np.ndarray  # of the last few
    matches: np.ndarray  # with each trope's description

    @classmethod
    def of(cls, length: float, sentences: np.ndarray, similarities: np.ndarray) -> Self:
        rows = unit(sentences)
        ending = rows[-ENDING_SENTENCES:].mean(axis=0)
        return cls(np.array([length], np.float32), rows.mean(axis=0), ending, best_match(similarities))


class Judged(NamedTuple):
    scores: np.ndarray  # a value a trope
    support: np.ndarray  # sentences x tropes: above 0 where a sentence speaks for a trope


def strongest(support: np.ndarray, most: int) -> list[list[int]]:
    """For each trope, the numbers of its best sentences. Those that add little are left out."""
    best = np.argsort(-support.T, kind="stable")[:, :most].tolist()
    return [
        [row for row in rows if column[row] > max(0, LEAST_SUPPORT * column[rows[0]])]
        for rows, column in zip(best, support.T, strict=True)
    ]


@dataclass(frozen=True)
class Stack:
    terms: Terms
    space: Space
    queries: np.ndarray  # tropes x encoder width
    of_terms: np.ndarray  # terms x tropes
    of_summary: np.ndarray  # the parts of a summary, end to end, x tropes
    bias: np.ndarray

    def judge(self, story: Story, sentences: np.ndarray) -> Judged:
        """The scores are probabilities."""
        from_words = self.terms.by_sentence(story, self.of_terms)
        similarities = self.space.similarities(sentences, self.queries)
        summary = np.concatenate(Summary.of(log_length(story.text), sentences, similarities))
        logits = from_words.sum(axis=0) + summary @ self.of_summary + self.bias
        # A sentence's match counts as it would were it the story's only one.
        match_weights = np.diagonal(self.of_summary[-len(self.queries) :]).clip(min=0)
        return Judged(sigmoid(logits), from_words + similarities * match_weights)

    def weights(self) -> dict[str, np.ndarray]:
        own = {name: getattr(self, name) for name in ("queries", "of_terms", "of_summary", "bias")}
        return {"idf": self.terms.idf, **self.space._asdict(), **own}

    @classmethod
    def from_weights(cls, vocabulary: Sequence[str], weights: Mapping[str, np.ndarray]) -> Self:
        own = dict(weights)
        terms = Terms(vocabulary, own.pop("idf"), stemmed=True)
        return cls(terms, Space(*(own.pop(name) for name in Space._fields)), **own)
