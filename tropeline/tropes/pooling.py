"""The classifier of both BERT baselines, which pools the vectors of a film's paragraphs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn

from tropeline.core.settings import Count, Dropout, Positive, Settings
from tropeline.hardware import best_device
from tropeline.training.loop import Training
from tropeline.training.model import Trained
from tropeline.tropes.dataset import Films
from tropeline.tropes.fitting import fit_network
from tropeline.tropes.layers import QuickDropout, frequency_logits


@dataclass(frozen=True)
class ClassifierSettings(Settings):
    width: Count
    dropout: Dropout
    positive_weight: Positive
    training: Training


def pool(paragraphs: Tensor) -> Tensor:
    """The mean, the maximum and the log of the number: longer synopses carry more labels."""
    return torch.cat(
        [paragraphs.mean(dim=0), paragraphs.amax(dim=0), paragraphs.new_tensor([len(paragraphs)]).log()]
    )


class Classifier(nn.Module):
    def __init__(self, pooled: Tensor, labels: np.ndarray, settings: ClassifierSettings) -> None:
        """`pooled` and `labels` are the training films'."""
        super().__init__()
        spread = pooled.std(dim=0, correction=0)
        self.centre, self.spread = nn.Buffer(pooled.mean(dim=0)), nn.Buffer(spread.where(spread > 1e-6, 1))
        self.mlp = nn.Sequential(
            QuickDropout(settings.dropout),
            nn.Linear(pooled.shape[1], settings.width),
            nn.ReLU(),
            QuickDropout(settings.dropout),
            nn.Linear(settings.width, labels.shape[1]),
        )
        self.prior = nn.Buffer(frequency_logits(labels, settings.positive_weight))

    def forward(self, pooled: Sequence[Tensor]) -> Tensor:
        """Logits, films x tropes."""
        films = torch.stack(list(pooled)).to(self.centre.device)
        return cast(Tensor, self.mlp((films - self.centre) / self.spread) + self.prior)


def fit_classifier(
    training: Films, validation: Films, settings: ClassifierSettings, seed: int
) -> tuple[Classifier, Trained[Films]]:
    """On the stored vectors of the frozen encoder."""

    def read(films: Films) -> list[Tensor]:
        return [pool(torch.tensor(films.features.paragraphs[film]).float()) for film in films.ids]

    torch.manual_seed(seed)
    network = Classifier(torch.stack(read(training)), training.labels, settings).to(best_device())
    return network, fit_network(
        network,
        training,
        validation,
        read=read,
        length=len,
        settings=settings.training,
        positive_weight=settings.positive_weight,
        seed=seed,
    )
