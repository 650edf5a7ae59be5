"""A feed-forward classifier on the frozen [CLS] vector of a pair: section 3.2 of Hosseini et al. (2019)."""

from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from tropeline.core.settings import Count, Dropout, Settings
from tropeline.hardware import best_device
from tropeline.order.dataset import Pairs
from tropeline.order.scoring import accuracy
from tropeline.training.loop import Training, fit, weights_of
from tropeline.training.model import Trained
from tropeline.training.sampling import cut


@dataclass(frozen=True)
class Config(Settings):
    width: Count
    dropout: Dropout
    training: Training


def train(training: Pairs, validation: Pairs, config: Config, seed: int) -> Trained[Pairs]:
    device, size = best_device(), config.training.batch_size
    torch.manual_seed(seed)
    network = nn.Sequential(
        nn.BatchNorm1d(training.vectors.shape[1]),  # [CLS] vectors differ little from one another
        nn.Linear(training.vectors.shape[1], config.width),
        nn.ReLU(),
        nn.Dropout(config.dropout),
        nn.Linear(config.width, 1),
    ).to(device)
    labels = torch.tensor(training.labels, dtype=torch.float32, device=device)
    # A batch holds both orders of each of its pairs, so that what differs in it is the order.
    both_orders = training.rows["pair"].to_numpy().argsort(kind="stable").reshape(-1, 2)

    def logits(pairs: Pairs, rows: np.ndarray) -> Tensor:
        output: Tensor = network(torch.tensor(pairs.vectors[rows], dtype=torch.float32, device=device))
        return output.squeeze(1).float()

    @torch.no_grad()
    def predict(pairs: Pairs) -> np.ndarray:
        batches = cut(np.arange(len(pairs.rows)), size)
        return torch.cat([logits(pairs, rows) for rows in batches]).sigmoid().cpu().numpy()

    history = fit(
        network,
        config.training,
        batches=lambda rng: [rows.ravel() for rows in cut(rng.permutation(both_orders), size)],
        loss=lambda rows: F.binary_cross_entropy_with_logits(logits(training, rows), labels[rows]),
        validate=lambda: accuracy(validation.labels, predict(validation)),
        seed=seed,
    )
    return Trained(predict, weights_of(network), facts=training.made_with, history=history)
