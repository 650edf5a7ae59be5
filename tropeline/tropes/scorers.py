"""The trained models that can read a new story, each opened from what its row saved."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial
from typing import cast

import numpy as np
import torch

from tropeline.features.bags import bag_of
from tropeline.features.edges import edge_ends, edge_vectors
from tropeline.features.encoder import Encoder
from tropeline.features.store import halved
from tropeline.training.model import Saved
from tropeline.tropes.batches import Film
from tropeline.tropes.reading import Reading
from tropeline.tropes.stack import Judged, Stack
from tropeline.tropes.terms import Terms, log_length

Scorer = Callable[[Reading], Judged]


def open_best(saved: Saved, encoder: Encoder | None) -> Scorer:
    stack = Stack.from_weights(saved.vocabulary, saved.weights)
    return lambda reading: stack.judge(reading.found.story, reading.sentences)


def open_tfidf(saved: Saved, encoder: Encoder | None) -> Scorer:
    terms = Terms(saved.vocabulary, saved.weights["idf"], stemmed=False)
    coefficients, frequency, mean_length = (
        saved.weights[n] for n in ("coefficients", "frequency", "mean_length")
    )
    of_length = saved.run["settings"]["length_weight"] * coefficients[-1]

    def score(reading: Reading) -> Judged:
        support = terms.by_sentence(reading.found.story, coefficients)
        length = log_length(reading.found.story.text) - mean_length
        return Judged(support.sum(axis=0) + length * of_length + frequency, support)

    return score


def open_mulcom(saved: Saved, encoder: Encoder | None) -> Scorer:
    """A sentence's support is the attention that it and its words draw, beyond an even share."""
    from tropeline.tropes.models.mulcom import Config, MulCom, Stream

    assert encoder is not None
    weights, written = {name: torch.tensor(a) for name, a in saved.weights.items()}, saved.run["settings"]
    config = Config(**{field.name: written[field.name] for field in fields(Config) if field.name in written})
    words = weights.get("streams.word.processor.vectors.weight", torch.zeros(2, 1))
    network = MulCom(len(weights["tropes"]), words, encoder.width, config).eval()
    network.load_state_dict(weights)
    bag = partial(bag_of, {word: number for number, word in enumerate(saved.vocabulary)})

    def attention(name: str, film: Film) -> np.ndarray:
        """Items x tropes."""
        stream = cast(Stream, network.streams[name])
        share = network.shares()[:, list(network.streams).index(name)]
        items, counts = stream.processor([film], network.tropes.device)
        return (stream.attention(items, counts, network.tropes)[0, :, counts[0] > 0].T * share).numpy()

    @torch.no_grad()
    def score(reading: Reading) -> Judged:
        story, characters, graph = reading.found.story, reading.found.cast, reading.found.edges
        sentences = reading.sentences
        whole, nodes = bag(story.text), halved(encoder.encode(one.name for one in characters))
        numbers, counts = np.array(list(whole.items()), np.int32).reshape(-1, 2).T
        film = Film(
            numbers, counts, sentences, nodes, halved(edge_vectors(graph, sentences)), edge_ends(graph)
        )
        support = np.zeros((len(sentences), len(network.tropes)))
        if "sentence" in config.streams:
            support += attention("sentence", film)
        if "word" in config.streams:
            of_one_use = dict(zip(whole, attention("word", film) / counts[:, None], strict=True))
            for row, span in zip(support, story.sentences, strict=True):
                row += sum(uses * of_one_use.get(word, 0) for word, uses in bag(story[span]).items())
        return Judged(network([film])[0].sigmoid().numpy(), support - support.mean(axis=0))

    return score


SCORERS = {"best": open_best, "mulcom": open_mulcom, "tfidf": open_tfidf}
