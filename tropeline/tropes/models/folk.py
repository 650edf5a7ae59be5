"""Folksonomication (Kar et al., 2018): a CNN over a synopsis' words, beside a BiLSTM over its emotions.

Shapes: B films, L words, D dimensions of a word, F filters, K words in a filter's window.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, NamedTuple, cast

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from tropeline.core.progress import progress
from tropeline.core.settings import Count, Dropout, Limits, Positive, Settings
from tropeline.features.bags import words
from tropeline.hardware import best_device
from tropeline.training.loop import Training
from tropeline.training.model import Trained
from tropeline.tropes.batches import side_by_side, take
from tropeline.tropes.dataset import Films
from tropeline.tropes.emotions import EMOTIONS, emotion_flow, read_lexicon
from tropeline.tropes.fitting import fit_network
from tropeline.tropes.layers import frequency_logits, standardised

WORD_SCALE = 0.1  # the spread of word vectors at the start
NGRAM_ROWS_A_WORD = 20  # sizes FastText's hash table


@dataclass(frozen=True)
class FastTextSettings(Settings):
    window: Count
    epochs: Count


@dataclass(frozen=True)
class Config(Settings):
    max_tokens: Count  # a synopsis' last
    max_words: Count
    dimensions: Count
    filter_widths: Annotated[list[Count], Limits(min_length=1)]
    filters: Count  # of each width
    segments: Count
    emotion_width: Count  # in each direction
    dense: list[Count]
    dropout: Dropout
    positive_weight: Positive
    training: Training
    fasttext: FastTextSettings | None = None  # without it, word vectors start at random


class Film(NamedTuple):
    words: np.ndarray  # numbered from 1
    flow: np.ndarray  # segments x emotions


class Convolutions(nn.Module):
    def __init__(self, vectors: Tensor, config: Config) -> None:
        super().__init__()
        self.margin = max(config.filter_widths)
        self.vectors = nn.Parameter(vectors)
        self.filters = nn.ModuleList(
            nn.Linear(width * config.dimensions, config.filters) for width in config.filter_widths
        )

    def forward(self, texts: Sequence[np.ndarray]) -> Tensor:
        """B x all filters.

        Padding is a zero vector, and every text has a whole window of it at each end, so more adds no window
        that is new.
        """
        words = side_by_side([np.pad(text, self.margin) for text in texts], self.vectors.device)
        vectors = F.pad(self.vectors, (0, 0, 1, 0))
        return torch.cat(
            [_pooled(cast(nn.Linear, layer), vectors, words) for layer in self.filters], 1
        ).relu()


def _pooled(filters: nn.Linear, vectors: Tensor, words: Tensor) -> Tensor:
    """Convolution and max pooling. Only each filter's best window has a gradient, so only it is tracked."""
    weight = torch.unflatten(filters.weight, 1, (-1, vectors.shape[1]))  # F x K x D
    with torch.no_grad():  # as an image of one row with its channels last, for which pooling is vectorised
        responses = F.conv2d(take(vectors, words).mT[:, :, None], weight.mT[:, :, None])  # B x F x 1 x L
        starts = F.max_pool2d(responses, (1, responses.shape[3]), return_indices=True)[1].flatten(1)
    windows = words.unfold(1, weight.shape[1], 1).take_along_dim(starts[..., None], dim=1)  # B x F x K
    return (take(vectors, windows) * weight).sum(dim=(2, 3)) + filters.bias


class EmotionFlow(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.rnn = nn.LSTM(len(EMOTIONS), width, batch_first=True, bidirectional=True)
        self.attention = nn.Sequential(
            nn.Linear(2 * width, 2 * width), nn.Tanh(), nn.Linear(2 * width, 1, bias=False), nn.Softmax(dim=1)
        )

    def forward(self, flows: Tensor) -> Tensor:
        states = self.rnn(flows)[0]
        return cast(Tensor, (self.attention(states) * states).sum(dim=1))


class Standardise(nn.Module):
    """By running averages. Maxima over a long text are alike in all films, and raw ones teach nothing."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.mean, self.variance = nn.Buffer(torch.zeros(width)), nn.Buffer(torch.ones(width))
        self.batches = nn.Buffer(torch.zeros(()))

    def forward(self, x: Tensor) -> Tensor:
        if self.training:
            weight = self.batches.add_(1).reciprocal().clamp(min=0.1)
            self.mean.lerp_(x.detach().mean(dim=0), weight)
            self.variance.lerp_((x.detach() - self.mean).square().mean(dim=0), weight)
        return (x - self.mean) / (self.variance + 1e-6).sqrt()


class Folk(nn.Module):
    def __init__(self, vectors: Tensor, labels: np.ndarray, config: Config) -> None:
        super().__init__()
        self.convolutions, self.emotions = Convolutions(vectors, config), EmotionFlow(config.emotion_width)
        widths = [config.filters * len(config.filter_widths) + 2 * config.emotion_width, *config.dense]
        self.dense = nn.Sequential(Standardise(widths[0]))
        for inputs, outputs in pairwise(widths):
            self.dense.extend([nn.Linear(inputs, outputs), nn.ReLU(), nn.Dropout(config.dropout)])
        self.dense.append(nn.Linear(widths[-1], labels.shape[1]))
        self.prior = nn.Buffer(frequency_logits(labels, config.positive_weight))

    def forward(self, films: Sequence[Film]) -> Tensor:
        """Logits, B x tropes."""
        text = self.convolutions([film.words for film in films])
        flow = self.emotions(text.new_tensor(np.stack([film.flow for film in films])))
        return cast(Tensor, self.dense(torch.cat([text, flow], dim=1).float()) + self.prior)


def train(training: Films, validation: Films, config: Config, seed: int) -> Trained[Films]:
    lexicon = read_lexicon()
    counts = Counter(word for text in training.texts for word in words(text))
    vocabulary = [word for word, _ in counts.most_common(config.max_words)]
    numbers = {word: number for number, word in enumerate(vocabulary, start=1)}

    def film(text: list[str]) -> Film:
        known = [numbers[word] for word in text if word in numbers][-config.max_tokens :]
        return Film(np.array(known, np.int32), emotion_flow(text, lexicon, config.segments))

    torch.manual_seed(seed)
    if config.fasttext:
        texts = [list(map(sys.intern, words(text))) for text in training.texts]
        vectors = standardised(fasttext(texts, vocabulary, config.dimensions, config.fasttext, seed))
    else:
        vectors = torch.randn(len(vocabulary), config.dimensions)
    trained = fit_network(
        Folk(WORD_SCALE * vectors, training.labels, config).to(best_device()),
        training,
        validation,
        read=lambda films: [film(words(text)) for text in films.texts],
        length=lambda film: len(film.words),
        settings=config.training,
        positive_weight=config.positive_weight,
        seed=seed,
    )
    return replace(trained, vocabulary=vocabulary)


def fasttext(
    texts: list[list[str]], vocabulary: list[str], dimensions: int, settings: FastTextSettings, seed: int
) -> Tensor:
    """Skip-gram, in one thread: gensim's threads race, and no two runs would agree."""
    from gensim.models import FastText
    from gensim.models.callbacks import CallbackAny2Vec

    with progress("FastText", settings.epochs) as advance:
        callback = CallbackAny2Vec()
        callback.on_epoch_end = lambda _: advance(1)
        model = FastText(
            texts,
            vector_size=dimensions,
            window=settings.window,
            epochs=settings.epochs,
            min_count=sum(text.count(vocabulary[-1]) for text in texts),  # that of the rarest word needed
            bucket=NGRAM_ROWS_A_WORD * len(vocabulary),
            sg=1,
            workers=1,
            seed=seed,
            callbacks=[callback],
        )
    return torch.tensor(model.wv[vocabulary])
