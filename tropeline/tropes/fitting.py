"""Training a network that gives a logit for each film and trope."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from tropeline.training.loop import Training, fit, weights_of
from tropeline.training.model import Trained
from tropeline.training.predicting import predict_in_batches
from tropeline.training.sampling import shuffled_batches
from tropeline.tropes.dataset import Films
from tropeline.tropes.scoring import mean_average_precision

Example = TypeVar("Example")


def weighted_cross_entropy(logits: Tensor, labels: np.ndarray, positive_weight: float) -> Tensor:
    """The loss of section 4.2, in which `positive_weight` is p."""
    logits = logits.float()
    return F.binary_cross_entropy_with_logits(
        logits, logits.new_tensor(labels), pos_weight=logits.new_tensor(positive_weight)
    )


def fit_network(
    network: nn.Module,
    training: Films,
    validation: Films,
    *,
    read: Callable[[Films], Sequence[Example]],
    length: Callable[[Example], int],
    settings: Training,
    positive_weight: float,
    seed: int,
    parameter_groups: list[dict[str, Any]] | None = None,
) -> Trained[Films]:
    """`read` gives an example a film, and `network` takes a list of them. Validation mAP picks the epoch."""
    known, held_out = read(training), read(validation)

    def lengths(examples: Sequence[Example]) -> np.ndarray:
        return np.array([length(example) for example in examples])

    def loss(rows: np.ndarray) -> Tensor:
        logits = network([known[row] for row in rows])
        return weighted_cross_entropy(logits, training.labels[rows], positive_weight)

    def scores(examples: Sequence[Example]) -> np.ndarray:
        def run(rows: np.ndarray) -> Tensor:
            return torch.sigmoid(network([examples[row] for row in rows]).float())

        return predict_in_batches(network, run, lengths(examples), settings.batch_size)

    history = fit(
        network,
        settings,
        batches=lambda rng: shuffled_batches(rng, lengths(known), settings.batch_size),
        loss=loss,
        validate=lambda: mean_average_precision(validation.labels, scores(held_out)),
        seed=seed,
        parameter_groups=parameter_groups,
    )
    return Trained(lambda films: scores(read(films)), weights_of(network), history=history)
