"""Paragraphs as word numbers, for a network that learns its own embeddings."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tropeline.text.cleaning import normalise

TOKEN = re.compile(r"\w+|\S")
UNKNOWN = "<unknown>"


class Numbered(NamedTuple):
    words: np.ndarray
    ends: np.ndarray  # the place of each sentence's last word


class Vocabulary:
    """The most frequent words and punctuation marks of some texts, in lower case. Number 0 is any other."""

    def __init__(self, texts: Iterable[str], max_words: int) -> None:
        counts = Counter(token for text in texts for token in _tokens(normalise(text)))
        self.words = [UNKNOWN, *(word for word, _ in counts.most_common(max_words))]
        self._numbers = {word: number for number, word in enumerate(self.words)}

    def number(self, text: str, by_sentence: bool) -> Numbered:
        """Unless `by_sentence`, the text counts as one sentence. An empty one is an unknown word."""
        text = normalise(text)
        parts = _sentences(text) if by_sentence else [text]
        sentences = [tokens for part in parts if (tokens := _tokens(part))] or [[UNKNOWN]]
        words = [self._numbers.get(token, 0) for tokens in sentences for token in tokens]
        return Numbered(np.array(words, dtype=np.int32), np.cumsum([len(tokens) for tokens in sentences]) - 1)


def _tokens(text: str) -> list[str]:
    return TOKEN.findall(text.lower())


def _sentences(text: str) -> list[str]:
    from tropeline.text.sentences import split_sentences  # networks import without spaCy

    return [text[start:end] for start, end in split_sentences(text)]
