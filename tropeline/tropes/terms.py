"""TF-IDF, for training and for use alike, which can say what each sentence adds to a score."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np

from tropeline.core.errors import TropelineError
from tropeline.text.story import Story

WORD = re.compile(r"\w\w+")
ENDING = re.compile(r"(?:ing|ed|es|s|e|ly)$")


def count_terms(text: str, stemmed: bool) -> Counter[str]:
    words = WORD.findall(text.lower())
    return Counter(map(_stem, words) if stemmed else words)


@lru_cache(maxsize=2**17)
def _stem(word: str) -> str:
    return ENDING.sub("", word) if len(word) > 4 else word


class Terms:
    def __init__(self, vocabulary: Sequence[str], idf: np.ndarray, stemmed: bool) -> None:
        self.vocabulary, self.idf, self.stemmed = vocabulary, idf, stemmed
        self._numbers = {term: number for number, term in enumerate(vocabulary)}

    @classmethod
    def fit(cls, films: Collection[Counter[str]], min_films: int, stemmed: bool) -> Self:
        users = Counter(term for counts in films for term in counts)
        if not (vocabulary := sorted(term for term, count in users.items() if count >= min_films)):
            raise TropelineError(f"No word is in {min_films} training films. Lower `min_films`.")
        rarity = (1 + len(films)) / (1 + np.array([users[term] for term in vocabulary]))
        return cls(vocabulary, 1 + np.log(rarity), stemmed)

    def weigh(self, counts: Counter[str]) -> tuple[np.ndarray, np.ndarray]:
        """The numbers of a text's known terms, and their weights, of unit length."""
        numbers, uses = self._known(counts)
        weights = (1 + np.log(uses)) * self.idf[numbers]
        return numbers, weights / (np.linalg.norm(weights) or 1)

    def matrix(self, films: Collection[Counter[str]]) -> Any:
        """Films x terms, sparse."""
        from scipy import sparse

        numbers, weights = zip(*map(self.weigh, films), strict=True)
        rows = np.concatenate(weights), np.concatenate(numbers), np.cumsum([0, *map(len, numbers)])
        return sparse.csr_array(rows, shape=(len(films), len(self.vocabulary)))

    def by_sentence(self, story: Story, coefficients: np.ndarray) -> np.ndarray:
        """Sentences x tropes: each one's part of the story's weights times `coefficients`."""
        counts = count_terms(story.text, self.stemmed)
        numbers, weights = self.weigh(counts)
        of_one_use = np.zeros(len(self.vocabulary))
        of_one_use[numbers] = weights / self._known(counts)[1]
        known = (self._known(count_terms(story[span], self.stemmed)) for span in story.sentences)
        return np.array([(uses * of_one_use[terms]) @ coefficients[terms] for terms, uses in known])

    def _known(self, counts: Counter[str]) -> tuple[np.ndarray, np.ndarray]:
        known = [(self._numbers[term], uses) for term, uses in counts.items() if term in self._numbers]
        numbers, uses = np.array(known, np.int64).reshape(-1, 2).T
        return numbers, uses


def log_length(text: str) -> float:
    return float(np.log1p(len(text.split())))
