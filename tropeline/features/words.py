"""Word2Vec vectors, trained by gensim or read from a file, and each story as a bag of their words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

from tropeline.core.errors import TropelineError
from tropeline.core.progress import track
from tropeline.core.settings import Count, Settings
from tropeline.features.bags import bag_of, words
from tropeline.text.story import Story
from tropeline.training.checkpoints import Checkpoint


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
        return bag_of(self.numbers, story.text)


def train_word_vectors(stories: Iterable[Story], settings: WordSettings, seed: int) -> WordVectors:
    """Skip-gram, in one thread: gensim's threads race, and no two runs would agree."""
    model = Word2Vec(
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=settings.min_count,
        max_final_vocab=settings.max_words,
        sg=1,
        workers=1,
        seed=seed,
    )
    with TemporaryDirectory() as folder:
        corpus = Path(folder, "sentences.txt")
        with corpus.open("w", encoding="utf-8") as file:
            file.writelines(
                " ".join(words(story[span])) + "\n" for story in stories for span in story.sentences
            )
        model.build_vocab(corpus_file=str(corpus))
        if not model.wv:
            raise TropelineError(
                f"No word occurs {settings.min_count} times in the training text. Lower `min_count`."
            )
        _train(model, str(corpus), settings.epochs, seed)
    return WordVectors(model.wv.key_to_index, model.wv.vectors)


def _train(model: Word2Vec, corpus: str, epochs: int, seed: int) -> None:
    """An epoch at a time, with a checkpoint after each."""
    checkpoint, weights = Checkpoint(), {"words": model.wv.vectors, "contexts": model.syn1neg}
    saved, done = checkpoint.load() or (weights, 0)
    for name, array in weights.items():
        array[:] = saved[name]
    rates = np.linspace(model.alpha, model.min_alpha, epochs + 1)
    for epoch in track(range(done, epochs), "Word2Vec"):
        model.random.seed([seed, epoch])
        model.train(
            corpus_file=corpus,
            total_words=model.corpus_total_words,
            epochs=1,
            start_alpha=rates[epoch],
            end_alpha=rates[epoch + 1],
        )
        checkpoint.save(weights, epoch + 1)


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
