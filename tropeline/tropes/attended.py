"""What MulCom attends to, as tables: each trope's streams, words and characters."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from tropeline.tropes.dataset import Films

STREAMS = pa.schema({"trope": pa.string(), "stream": pa.string(), "share": pa.float32()})
WORDS = pa.schema({"trope": pa.string(), "word": pa.string(), "attention": pa.float32()})
NODES = pa.schema({"film": pa.string(), "trope": pa.string(), "attention": pa.list_(pa.float32())})

WORDS_A_TROPE = 30
LEAST_SHARE_OF_FILMS = 0.01  # that must use a word, which leaves out the names of one film's cast


def stream_shares(films: Films, streams: list[str], shares: np.ndarray) -> pa.Table:
    """`shares` is tropes x streams."""
    rows = [
        {"trope": films.tropes[trope], "stream": streams[stream], "share": share}
        for (trope, stream), share in np.ndenumerate(shares)
    ]
    return pa.Table.from_pylist(rows, STREAMS)


def attended_words(films: Films, attentions: Iterable[np.ndarray]) -> pa.Table:
    """The attention that a word draws over its share of the text, so that being frequent does not count.

    `attentions` has tropes x distinct words for each film.
    """
    bags = films.features.words
    drawn = np.zeros((len(bags.vocabulary), len(films.tropes)), np.float32)
    expected, users = np.zeros((2, len(bags.vocabulary)))
    for film, attention in zip(films.ids, attentions, strict=True):
        words, counts = bags[film]
        drawn[words] += attention.T
        expected[words] += counts / counts.sum()
        users[words] += 1
    common = np.flatnonzero(users >= max(2, LEAST_SHARE_OF_FILMS * len(films.ids)))
    rows = [
        {"trope": trope, "word": bags.vocabulary[common[best]], "attention": ratios[best]}
        for trope, ratios in zip(films.tropes, drawn[common].T / expected[common], strict=True)
        for best in np.argsort(-ratios, kind="stable")[:WORDS_A_TROPE]
    ]
    return pa.Table.from_pylist(rows, WORDS)


def attended_nodes(films: Films, attentions: Iterable[np.ndarray]) -> pa.Table:
    """For each trope that a film has. `attentions` has tropes x characters for each film."""
    rows = [
        {"film": film, "trope": films.tropes[trope], "attention": attention[trope].tolist()}
        for film, labels, attention in zip(films.ids, films.labels, attentions, strict=True)
        for trope in np.flatnonzero(labels).tolist()
    ]
    return pa.Table.from_pylist(rows, NODES)
