"""An LSTM, with or without a gated CNN over its sentences: section 3.1 of Hosseini et al. (2019).

Shapes: P paragraphs, S sentences of a paragraph, D the network's width.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import cast

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from tropeline.core.settings import Count, Dropout, Settings
from tropeline.hardware import best_device
from tropeline.order.batches import paired_batches
from tropeline.order.dataset import Pairs
from tropeline.order.scoring import accuracy
from tropeline.order.vocabulary import Numbered, Vocabulary
from tropeline.training.loop import Training, fit, weights_of
from tropeline.training.model import Trained
from tropeline.training.predicting import predict_in_batches


@dataclass(frozen=True)
class Config(Settings):
    max_words: Count  # in the vocabulary
    width: Count
    dropout: Dropout
    training: Training
    gated_cnn: Count | None = None  # the sentences that its kernel spans; without it, the LSTM's last state


class GatedCNN(nn.Module):
    """(X * W + b) ⊗ sigmoid(X * V + c), from Dauphin et al. (2017), and its maximum over the sentences."""

    def __init__(self, width: int, kernel: int) -> None:
        super().__init__()
        self.convolution = nn.Conv1d(width, 2 * width, kernel)  # W and V

    def forward(self, sentences: Tensor, present: Tensor) -> Tensor:
        """From P x S x D to P x D. The kernel looks backwards only, so padding cannot reach a sentence."""
        shifted = F.pad(sentences.mT, (self.convolution.kernel_size[0] - 1, 0))
        gated = F.glu(self.convolution(shifted), dim=1)  # P x D x S
        return gated.masked_fill(~present.unsqueeze(1), -torch.inf).amax(dim=2)


class Network(nn.Module):
    def __init__(self, words: int, config: Config) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, config.width)
        self.lstm = nn.LSTM(config.width, config.width, batch_first=True)
        self.gated_cnn = GatedCNN(config.width, config.gated_cnn) if config.gated_cnn else None
        self.dropout = nn.Dropout(config.dropout)
        self.classifier = nn.Sequential(
            nn.Linear(2 * config.width, config.width), nn.ReLU(), nn.Linear(config.width, 1)
        )

    def encode(self, paragraphs: Sequence[Numbered]) -> Tensor:
        """P x D. The LSTM reads forwards only, so padding cannot reach a word."""
        words = self._padded([paragraph.words for paragraph in paragraphs], 0)
        ends = self._padded([paragraph.ends for paragraph in paragraphs], -1)  # P x S
        states: Tensor = self.lstm(self.embedding(words))[0]
        sentences = states.take_along_dim(ends.clamp(min=0).unsqueeze(2), dim=1)  # P x S x D
        return self.gated_cnn(sentences, ends >= 0) if self.gated_cnn else sentences[:, -1]

    def forward(self, paragraphs: Sequence[Numbered], pairs: np.ndarray) -> Tensor:
        """A logit for each row of `pairs`, which holds the places of two of the paragraphs."""
        encodings = self.dropout(self.encode(paragraphs))
        both = F.embedding(torch.tensor(pairs, device=encodings.device), encodings).flatten(1)
        return cast(Tensor, self.classifier(both).squeeze(1).float())

    def _padded(self, rows: Sequence[np.ndarray], padding: int) -> Tensor:
        padded = pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=padding)
        return padded.to(self.embedding.weight.device)


def train(training: Pairs, validation: Pairs, config: Config, seed: int) -> Trained[Pairs]:
    device, size, texts = best_device(), config.training.batch_size, training.texts
    vocabulary = Vocabulary(dict.fromkeys(texts.flat), config.max_words)
    numbered = cache(partial(vocabulary.number, by_sentence=config.gated_cnn is not None))
    torch.manual_seed(seed)
    network = Network(len(vocabulary.words), config).to(device)
    labels = torch.tensor(training.labels, dtype=torch.float32, device=device)

    def lengths(texts: np.ndarray) -> np.ndarray:
        return np.array([max(len(numbered(text).words) for text in pair) for pair in texts])

    def logits(texts: np.ndarray, rows: np.ndarray) -> Tensor:
        places: dict[str, int] = {}  # a paragraph is encoded once for both orders
        pairs = np.array([[places.setdefault(text, len(places)) for text in pair] for pair in texts[rows]])
        return cast(Tensor, network([numbered(text) for text in places], pairs))

    def predict(pairs: Pairs) -> np.ndarray:
        texts = pairs.texts
        return predict_in_batches(network, lambda rows: logits(texts, rows).sigmoid(), lengths(texts), size)

    history = fit(
        network,
        config.training,
        batches=lambda rng: paired_batches(rng, training, size, lengths(texts)),
        loss=lambda rows: F.binary_cross_entropy_with_logits(logits(texts, rows), labels[rows]),
        validate=lambda: accuracy(validation.labels, predict(validation)),
        seed=seed,
    )
    return Trained(predict, weights_of(network), vocabulary.words, history=history)
