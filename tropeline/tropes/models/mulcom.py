"""MulCom: section 4.2 of Chang et al. (2021). Its settings also give RRN, MSRRN and the other ablations.

Shapes: B films, T tropes, N items of a film (words, sentences or characters), D the network's width.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal, cast

import numpy as np
import pyarrow as pa
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from tropeline.core.settings import Count, Dropout, Limits, Positive, Settings
from tropeline.hardware import best_device
from tropeline.training.loop import Training
from tropeline.training.model import Trained
from tropeline.tropes.attended import attended_nodes, attended_words, stream_shares
from tropeline.tropes.batches import Film, by_film, joined, side_by_side, take
from tropeline.tropes.dataset import Films
from tropeline.tropes.fitting import fit_network
from tropeline.tropes.layers import mlp, projection, standardised
from tropeline.tropes.msrrn import MSRRN


@dataclass(frozen=True)
class Config(Settings):
    streams: Annotated[list[Literal["word", "sentence", "relation"]], Limits(min_length=1)]
    width: Count
    reasoning_steps: Count
    heads: Count
    dropout: Dropout
    stream_dropout: Dropout  # of whole streams, so that each learns to predict without the others
    bert_stream_rate: Positive  # share of the learning rate for the sentence and relation streams
    positive_weight: Positive  # p in the loss
    training: Training
    last_step_only: bool = False  # makes the relation stream an RRN

    def __post_init__(self) -> None:
        if len(set(self.streams)) < len(self.streams):
            raise ValueError("streams names one stream twice")
        if self.width % self.heads:
            raise ValueError(f"width ({self.width}) must be a multiple of heads ({self.heads})")


# Instance processors, of which MSRRN is the third.
# Each gives items (B x N x D) and how often each occurs (B x N, 0 for padding).


class Words(nn.Module):
    """Frozen Word2Vec. Attention over distinct words with their counts equals attention over the text."""

    typical_size = 1000

    def __init__(self, vectors: Tensor, config: Config) -> None:
        super().__init__()
        self.vectors = nn.Embedding.from_pretrained(standardised(vectors))
        self.project = projection(vectors.shape[1], config.width, config.dropout)

    def forward(self, films: Sequence[Film], device: torch.device) -> tuple[Tensor, Tensor]:
        words = side_by_side([film.words for film in films], torch.device("cpu"))
        distinct, places = words.unique(return_inverse=True)  # a word is projected once a batch
        projected = self.project(self.vectors(joined([distinct.numpy()], device)))
        return take(projected, places.to(device)), side_by_side([film.word_counts for film in films], device)


class Sentences(nn.Module):
    """Frozen BERT and an RNN. The RNN reads forwards only, so padding cannot reach a sentence."""

    typical_size = 50

    def __init__(self, encoder_width: int, config: Config) -> None:
        super().__init__()
        self.project = projection(encoder_width, config.width, config.dropout)
        self.rnn = nn.LSTM(config.width, config.width, batch_first=True)

    def forward(self, films: Sequence[Film], device: torch.device) -> tuple[Tensor, Tensor]:
        projected = self.project(joined([film.sentences for film in films], device).float())
        sentences, real = by_film(projected, [len(film.sentences) for film in films])
        return sentences + self.rnn(sentences)[0], real


class Stream(nn.Module):
    """A comprehension stream: each trope attends to one level of the story."""

    def __init__(self, processor: Words | Sentences | MSRRN, config: Config) -> None:
        super().__init__()
        self.processor = processor
        self.size = nn.Linear(1, config.width, bias=False)
        self.query = nn.Linear(config.width, config.width)
        self.output = mlp(config.width, config.width, config.width)

    def forward(self, films: Sequence[Film], tropes: Tensor) -> Tensor:
        items, counts = self.processor(films, tropes.device)
        # An average forgets how much there was to attend to, and longer stories use more tropes.
        size = counts.sum(dim=1).log1p() - math.log(self.processor.typical_size)
        r = self.attention(items, counts, tropes) @ items + self.size(size[:, None, None])  # B x T x D
        return cast(Tensor, r + self.output(r))

    def attention(self, items: Tensor, counts: Tensor, tropes: Tensor) -> Tensor:
        """B x T x N."""
        logits = (self.query(tropes) / math.sqrt(tropes.shape[1])) @ items.mT + counts.log().unsqueeze(1)
        # One more item, a zero vector, takes the attention where a story has nothing, such as no characters.
        return F.pad(logits, (1, 0)).softmax(dim=2)[..., 1:]


class MulCom(nn.Module):
    def __init__(self, tropes: int, word_vectors: Tensor, encoder_width: int, config: Config) -> None:
        super().__init__()
        width, heads = config.width, None if config.last_step_only else config.heads
        processors: dict[str, Callable[[], Words | Sentences | MSRRN]] = {
            "word": lambda: Words(word_vectors, config),
            "sentence": lambda: Sentences(encoder_width, config),
            "relation": lambda: MSRRN(encoder_width, width, config.reasoning_steps, heads, config.dropout),
        }
        self.tropes = nn.Parameter(torch.randn(tropes, width))  # E
        self.streams = nn.ModuleDict({name: Stream(processors[name](), config) for name in config.streams})
        self.stream_attention = mlp(width, width, len(self.streams))
        self.stream_dropout = config.stream_dropout if len(self.streams) > 1 else 0
        self.classifier_in, self.classifier_out = nn.Linear(2 * width, width), nn.Linear(width, 1)

    def forward(self, films: Sequence[Film]) -> Tensor:
        """Logits, B x T."""
        r = self.tropes.new_zeros(len(films), *self.tropes.shape)
        kept = 1 - self.stream_dropout if self.training else 1
        for stream, share in zip(self.streams.values(), self.shares().T / kept, strict=True):
            # A film whose stream is dropped is not read by it at all.
            read = torch.rand(len(films)) < kept if self.training else torch.ones(len(films))
            if rows := read.nonzero()[:, 0].tolist():
                r[rows] += share[:, None] * stream([films[row] for row in rows], self.tropes)

        for_r, for_trope = self.classifier_in.weight.chunk(2, dim=1)  # the layer's input is [r, E]
        hidden = F.linear(r, for_r) + F.linear(self.tropes, for_trope, self.classifier_in.bias)
        # An MLP is slow to learn how well r fits its trope, so the classifier has their product too.
        match = (r * self.tropes).sum(dim=2) / math.sqrt(r.shape[2])
        return cast(Tensor, self.classifier_out(hidden.relu()).squeeze(2) + match)

    def shares(self) -> Tensor:
        """A, T x streams."""
        return F.softmax(self.stream_attention(self.tropes), dim=1, dtype=torch.float32)

    def parameter_groups(self, config: Config) -> list[dict[str, Any]]:
        """At full rate, the streams that read BERT vectors memorise films before the rest has learnt."""
        slow: dict[bool, list[nn.Parameter]] = {False: [], True: []}
        for name, parameter in self.named_parameters():
            slow[name.startswith(("streams.sentence", "streams.relation"))].append(parameter)
        rate = config.training.learning_rate * config.bert_stream_rate
        return [{"params": slow[False]}, {"params": slow[True], "lr": rate}]


def train(training: Films, validation: Films, config: Config, seed: int) -> Trained[Films]:
    features = training.features
    torch.manual_seed(seed)
    word_vectors = torch.tensor(features.words.vectors).float()
    network = MulCom(len(training.tropes), word_vectors, features.sentences.width, config).to(best_device())
    trained = fit_network(
        network,
        training,
        validation,
        read=read,
        length=lambda film: len(film.sentences),
        settings=config.training,
        positive_weight=config.positive_weight,
        seed=seed,
        parameter_groups=network.parameter_groups(config),
    )
    vocabulary = features.words.vocabulary if "word" in config.streams else ()
    return replace(
        trained, vocabulary=vocabulary, facts=features.made_with, explain=partial(explain, network)
    )


def read(films: Films) -> list[Film]:
    return [Film.of(films.features, film) for film in films.ids]


@torch.no_grad()
def explain(network: MulCom, films: Films) -> dict[str, pa.Table]:
    def attentions(name: str) -> Iterator[np.ndarray]:
        stream = cast(Stream, network.streams[name])
        for film in read(films):
            items, counts = stream.processor([film], network.tropes.device)
            yield stream.attention(items, counts, network.tropes)[0, :, counts[0] > 0].cpu().numpy()

    tables = {"streams": stream_shares(films, list(network.streams), network.shares().cpu().numpy())}
    if "word" in network.streams:
        tables["attended_words"] = attended_words(films, attentions("word"))
    if "relation" in network.streams:
        tables["attended_nodes"] = attended_nodes(films, attentions("relation"))
    return tables
