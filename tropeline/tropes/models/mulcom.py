"""MulCom and its MSRRN: sections 4.2 and 4.3 of Chang et al. (2021).

Shapes: B films, T tropes, N items of a film (words, sentences or characters), D the network's width.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, cast

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from tropeline.core.settings import Count, Dropout, Limits, Positive, Settings
from tropeline.hardware import best_device
from tropeline.training.loop import Training, fit, weights_of
from tropeline.training.model import Trained
from tropeline.training.sampling import cut, shuffled_batches
from tropeline.tropes.batches import Batch, collate
from tropeline.tropes.dataset import Films
from tropeline.tropes.scoring import mean_average_precision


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

    def __post_init__(self) -> None:
        if len(set(self.streams)) < len(self.streams):
            raise ValueError("streams names one stream twice")
        if self.width % self.heads:
            raise ValueError(f"width ({self.width}) must be a multiple of heads ({self.heads})")


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def projection(inputs: int, config: Config) -> nn.Module:
    """Brings frozen vectors of any width and scale to the network's."""
    return nn.Sequential(
        nn.Linear(inputs, config.width), nn.LayerNorm(config.width), nn.Dropout(config.dropout)
    )


# Instance processors. Each gives items (B x N x D) and how often each occurs (B x N, 0 for padding).


class Words(nn.Module):
    """Frozen Word2Vec. Attention over distinct words with their counts equals attention over the text."""

    typical_size = 1000

    def __init__(self, vectors: Tensor, config: Config) -> None:
        super().__init__()
        standardised = (vectors - vectors.mean(dim=0)) / (vectors.std(dim=0, correction=0) + 1e-6)
        self.vectors = nn.Embedding.from_pretrained(standardised)
        self.project = projection(vectors.shape[1], config)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        return self.project(self.vectors(batch.words)), batch.word_counts


class Sentences(nn.Module):
    """Frozen BERT and an RNN. The RNN reads forwards only, so padding cannot reach a sentence."""

    typical_size = 50

    def __init__(self, encoder_width: int, config: Config) -> None:
        super().__init__()
        self.project = projection(encoder_width, config)
        self.rnn = nn.LSTM(config.width, config.width, batch_first=True)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        sentences = self.project(batch.sentences)
        return sentences + self.rnn(sentences)[0], batch.sentence_mask


class MSRRN(nn.Module):
    """Message passing over the character graph, with self-attention over the reasoning steps."""

    typical_size = 15

    def __init__(self, encoder_width: int, config: Config) -> None:
        super().__init__()
        self.steps = config.reasoning_steps
        self.project_node = projection(encoder_width, config)
        self.project_edge = projection(encoder_width, config)
        self.message = mlp(3 * config.width, config.width, config.width)
        self.update = nn.LSTMCell(2 * config.width, config.width)
        self.over_steps = nn.MultiheadAttention(config.width, config.heads, batch_first=True)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        x, e = self.project_node(batch.nodes).float(), self.project_edge(batch.edges)
        # An edge carries a message each way, and a self-loop carries one.
        between = batch.ends[:, 0] != batch.ends[:, 1]
        i, j = torch.cat([batch.ends, batch.ends[between].flip(1)]).T
        e = torch.cat([e, e[between]])

        h, cell, history = x, torch.zeros_like(x), []
        for _ in range(self.steps):
            m_ij = self.message(torch.cat([e, h.index_select(0, i), h.index_select(0, j)], dim=1))
            m = torch.zeros_like(x).index_add(0, i, m_ij.float())
            h, cell = self.update(torch.cat([x, m], dim=1), (h, cell))
            history.append(h)
        omega = torch.stack(history, dim=1)  # nodes x steps x D
        nodes = self.over_steps(omega, omega, omega)[0].sum(dim=1)

        padded = nodes.new_zeros(*batch.node_mask.shape, nodes.shape[1])
        padded[batch.node_mask] = nodes
        return padded, batch.node_mask


class Stream(nn.Module):
    """A comprehension stream: each trope attends to one level of the story."""

    def __init__(self, processor: Words | Sentences | MSRRN, config: Config) -> None:
        super().__init__()
        self.processor = processor
        self.size = nn.Linear(1, config.width, bias=False)
        self.query = nn.Linear(config.width, config.width)
        self.output = mlp(config.width, config.width, config.width)

    def forward(self, batch: Batch, tropes: Tensor) -> Tensor:
        items, counts = self.processor(batch)
        logits = self.query(tropes) @ items.mT / math.sqrt(tropes.shape[1])  # B x T x N
        logits = logits.float() + counts.log().unsqueeze(1)
        # One more item, a zero vector, takes the attention where a story has nothing, such as no characters.
        attention = F.pad(logits, (1, 0)).softmax(dim=2)[..., 1:]
        # An average forgets how much there was to attend to, and longer stories use more tropes.
        size = counts.sum(dim=1).log1p() - math.log(self.processor.typical_size)
        r = attention @ items + self.size(size[:, None, None])  # B x T x D
        return cast(Tensor, r + self.output(r))


class MulCom(nn.Module):
    def __init__(self, tropes: int, word_vectors: Tensor, encoder_width: int, config: Config) -> None:
        super().__init__()
        processors: dict[str, Callable[[], Words | Sentences | MSRRN]] = {
            "word": lambda: Words(word_vectors, config),
            "sentence": lambda: Sentences(encoder_width, config),
            "relation": lambda: MSRRN(encoder_width, config),
        }
        self.tropes = nn.Parameter(torch.randn(tropes, config.width))  # E
        self.streams = nn.ModuleDict({name: Stream(processors[name](), config) for name in config.streams})
        self.stream_attention = mlp(config.width, config.width, len(self.streams))
        self.stream_dropout = nn.Dropout1d(config.stream_dropout)
        self.classifier = mlp(2 * config.width, config.width, 1)

    def forward(self, batch: Batch) -> Tensor:
        """Logits, B x T."""
        streams = torch.stack([stream(batch, self.tropes) for stream in self.streams.values()], dim=1)
        shares = self.stream_attention(self.tropes).softmax(dim=1).T  # A, as streams x T
        shares = self.stream_dropout(shares.expand(len(streams), -1, -1))
        r = (shares.unsqueeze(3) * streams).sum(dim=1)  # B x T x D
        # An MLP is slow to learn how well r fits its trope, so the classifier has their product too.
        match = (r * self.tropes).sum(dim=2) / math.sqrt(r.shape[2])
        return cast(
            Tensor, self.classifier(torch.cat([r, self.tropes.expand_as(r)], dim=2)).squeeze(2) + match
        )

    def parameter_groups(self, config: Config) -> list[dict[str, Any]]:
        """At full rate, the streams that read BERT vectors memorise films before the rest has learnt."""
        slow: dict[bool, list[nn.Parameter]] = {False: [], True: []}
        for name, parameter in self.named_parameters():
            slow[name.startswith(("streams.sentence", "streams.relation"))].append(parameter)
        rate = config.training.learning_rate * config.bert_stream_rate
        return [{"params": slow[False]}, {"params": slow[True], "lr": rate}]


def train(training: Films, validation: Films, config: Config, seed: int) -> Trained[Films]:
    device, features, size = best_device(), training.features, config.training.batch_size
    torch.manual_seed(seed)
    word_vectors = torch.tensor(features.words.vectors).float()
    network = MulCom(len(training.tropes), word_vectors, features.sentences.width, config).to(device)
    labels = torch.tensor(training.labels, dtype=torch.float32, device=device)
    positive_weight = torch.tensor(config.positive_weight, device=device)

    def lengths(films: Films) -> np.ndarray:
        return np.array([len(films.features.sentences[film]) for film in films.ids])

    def logits(films: Films, rows: np.ndarray) -> Tensor:
        output: Tensor = network(collate(films.features, [films.ids[row] for row in rows], device))
        return output.float()

    def loss(rows: np.ndarray) -> Tensor:
        return F.binary_cross_entropy_with_logits(
            logits(training, rows), labels[rows], pos_weight=positive_weight
        )

    @torch.no_grad()
    def predict(films: Films) -> np.ndarray:
        scores = np.empty(films.labels.shape, dtype=np.float32)
        for rows in cut(lengths(films).argsort(kind="stable"), size):
            scores[rows] = logits(films, rows).sigmoid().cpu().numpy()
        return scores

    history = fit(
        network,
        config.training,
        batches=lambda rng: shuffled_batches(rng, lengths(training), size),
        loss=loss,
        validate=lambda: mean_average_precision(validation.labels, predict(validation)),
        seed=seed,
        parameter_groups=network.parameter_groups(config),
    )
    return Trained(predict, weights_of(network), features.words.vocabulary, features.made_with, history)
