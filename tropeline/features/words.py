"""Word2Vec vectors, trained by gensim or read from a file, and each story as a bag of their words."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from tropeline.core.errors import TropelineError
from tropeline.core.progress import progress
from tropeline.core.settings import Count, Settings
from tropeline.text.story import Story

WORD = re.compile(r"\w+(?:'t\b)?")


@dataclass(frozen=True)
class WordSettings(Settings):
    file: Path | None  # vectors in word2vec's format, to use instead of training any
    max_words: Count
    dimensions: Count
    window: Count
    min_count: Count
    epochs: Count


@dataclass(frozen=True)
class WordVectors:
    numbers: Mapping[str, int]  # each word's row
    vectors: np.ndarray

    def bag(self, story: Story) -> dict[int, int]:
        """How often the story uses each word that has a vector."""
        counts = Counter(words(story.text))
        return {self.numbers[word]: count for word, count in counts.items() if word in self.numbers}


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def train_word_vectors(stories: Iterable[Story], settings: WordSettings, seed: int) -> WordVectors:
    """Skip-gram, in one thread: gensim's threads race, and no two runs would agree."""
    shared: dict[str, str] = {}  # one copy of each word
    sentences = [
        [shared.setdefault(word, word) for word in words(story[sentence])]
        for story in stories
        for sentence in story.sentences
    ]
    model = Word2Vec(
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=settings.min_count,
        max_final_vocab=settings.max_words,
        sg=1,
        workers=1,
        seed=seed,
    )
    model.build_vocab(sentences)
    if not model.wv:
        raise TropelineError(
            f"No word occurs {settings.min_count} times in the training text. Lower `min_count`."
        )
    with progress("Word2Vec", settings.epochs) as advance:
        callback = CallbackAny2Vec()
        callback.on_epoch_end = lambda _: advance(1)
        model.train(sentences, total_examples=len(sentences), epochs=settings.epochs, callbacks=[callback])
    return WordVectors(model.wv.key_to_index, model.wv.vectors)


def read_word_vectors(path: Path, max_words: int) -> WordVectors:
    """The first vectors of a word2vec file, binary if it is named `.bin` and perhaps gzipped.

    Of words that differ in case alone the first is kept: such files list frequent words first.
    """
    try:
        loaded = KeyedVectors.load_word2vec_format(
            str(path), binary=".bin" in path.suffixes, limit=max_words, encoding="utf-8-sig"
        )
    except (OSError, ValueError, EOFError) as error:
        raise TropelineError(
            f"Cannot read word vectors from {path}: {error}. Expected word2vec's format: a line with "
            "the numbers of words and dimensions, then each word and its vector. Name a binary file `.bin`."
        ) from error
    if not np.isfinite(loaded.vectors).all():
        raise TropelineError(f"Some of the word vectors in {path} hold NaN or infinity.")
    rows: dict[str, int] = {}
    for word, row in loaded.key_to_index.items():
        rows.setdefault(word.lower(), row)
    return WordVectors(
        {word: number for number, word in enumerate(rows)}, loaded.vectors[list(rows.values())]
    )
