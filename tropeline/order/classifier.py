"""The classifier of the BERT rows, which reads a pair's [CLS] vector."""

from dataclasses import dataclass
from typing import cast

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from tropeline.core.settings import Count, Dropout, Settings
from tropeline.hardware import best_device
from tropeline.order.batches import paired_batches
from tropeline.order.dataset import Pairs
from tropeline.order.scoring import accuracy
from tropeline.training.loop import Training, fit, weights_of
from tropeline.training.model import Trained
from tropeline.training.predicting import predict_in_batches

TYPICAL_ROWS = 4096


@dataclass(frozen=True)
class ClassifierSettings(Settings):
    width: Count
    dropout: Dropout
    training: Training


class Classifier(nn.Module):
    """[CLS] vectors differ little from one another, so it first standardises them by some typical ones."""

    def __init__(self, typical: Tensor, config: ClassifierSettings) -> None:
        super().__init__()
        self.mean = nn.Buffer(typical.mean(dim=0))
        self.deviation = nn.Buffer(typical.std(dim=0, correction=0) + 1e-6)
        self.layers = nn.Sequential(
            nn.Linear(typical.shape[1], config.width),
            nn.ReLU(),
            nn.Dropout(config.dropout),
            nn.Linear(config.width, 1),
        )

    def forward(self, vectors: Tensor) -> Tensor:
        return cast(Tensor, self.layers((vectors - self.mean) / self.deviation).squeeze(1).float())


def fit_classifier(
    training: Pairs, validation: Pairs, config: ClassifierSettings, seed: int
) -> tuple[Classifier, Trained[Pairs]]:
    """On the stored vectors of the frozen encoder."""
    device, size = best_device(), config.training.batch_size

    def vectors(pairs: Pairs, rows: np.ndarray) -> Tensor:
        return torch.tensor(pairs.vectors(rows), dtype=torch.float32, device=device)

    torch.manual_seed(seed)
    typical = np.random.default_rng(seed).permutation(len(training.rows))[:TYPICAL_ROWS]
    network = Classifier(vectors(training, typical), config).to(device)
    labels = torch.tensor(training.labels, dtype=torch.float32, device=device)

    def predict(pairs: Pairs) -> np.ndarray:
        lengths = np.ones(len(pairs.rows))
        return predict_in_batches(
            network, lambda rows: network(vectors(pairs, rows)).sigmoid(), lengths, size
        )

    history = fit(
        network,
        config.training,
        batches=lambda rng: paired_batches(rng, training, size),
        loss=lambda rows: F.binary_cross_entropy_with_logits(network(vectors(training, rows)), labels[rows]),
        validate=lambda: accuracy(validation.labels, predict(validation)),
        seed=seed,
    )
    return network, Trained(predict, weights_of(network), facts=training.made_with, history=history)
