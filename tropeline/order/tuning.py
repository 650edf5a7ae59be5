"""Fine-tunes the `best` order network on paragraphs that are neighbours, and on some that are not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from typing import Self

import numpy as np
import pandas as pd
import torch.nn.functional as F
from torch import Tensor

from tropeline.core.settings import Share
from tropeline.features.padded import padded
from tropeline.features.pretrained import Pretrained, Tokenizer
from tropeline.features.tuning import Tuning, load_for_tuning
from tropeline.hardware import best_device
from tropeline.order.judge import JoinNetwork, Weights
from tropeline.order.odds import Odds
from tropeline.training.history import Epoch
from tropeline.training.loop import fit
from tropeline.training.sampling import cut, shuffled_batches

TEXTS_AT_ONCE = 4096
HEAD_RATE = 10  # times the encoder's, so that the head soon finds the constant that `neighbours` lacks


@dataclass(frozen=True)
class JoinTuning(Tuning):
    distant_share: Share  # of a run's pairs that are no neighbours; each epoch draws its own


@dataclass(frozen=True)
class Examples:
    """Each is an earlier and a later paragraph of one passage."""

    ids: list[np.ndarray]  # of each distinct paragraph's tokens
    paragraphs: np.ndarray  # examples x 2, pointing into `ids`
    are_neighbours: np.ndarray
    are_of_runs: np.ndarray

    @classmethod
    def of(cls, passages: Sequence[Sequence[str]], tokenizer: Tokenizer) -> Self:
        numbers, texts = pd.factorize(np.array(list(chain(*passages)), dtype=object))
        ids = [np.array(one, np.int32) for some in cut(texts, TEXTS_AT_ONCE) for one in tokenizer.ids(some)]
        sizes = np.array([len(paragraphs) for paragraphs in passages])
        spans = map(range, sizes.cumsum() - sizes, sizes.cumsum())
        places = np.array([two for span in spans for two in combinations(span, 2)])
        return cls(ids, numbers[places], np.diff(places)[:, 0] == 1, sizes.repeat(sizes)[places[:, 0]] > 2)


def tune(
    pretrained: Pretrained,
    start: Weights,
    passages: Sequence[Sequence[str]],
    settings: JoinTuning,
    *,
    max_tokens: int,
    validate: Callable[[Weights], float],
    seed: int,
) -> tuple[Weights, list[Epoch]]:
    """A passage is a pair or a run, in story order. The weights come in half precision, as they are saved."""
    device, (encoder, tokenizer) = best_device(), load_for_tuning(pretrained, settings)
    network, examples = JoinNetwork(encoder, start).to(device), Examples.of(passages, tokenizer)
    ids = examples.ids
    lengths = np.minimum(np.array([*map(len, ids)])[examples.paragraphs].sum(axis=1) + 3, max_tokens)

    def batches(rng: np.random.Generator) -> list[np.ndarray]:
        rows = np.flatnonzero(examples.are_neighbours | (rng.random(len(lengths)) < settings.distant_share))
        drawn = [rows[some] for some in shuffled_batches(rng, lengths[rows], settings.training.batch_size)]
        return settings.within_budget(drawn, lambda some: 2 * lengths[some].sum())

    def loss(rows: np.ndarray) -> Tensor:
        joins = np.concatenate([examples.paragraphs[rows], examples.paragraphs[rows, ::-1]])
        windows = [tokenizer.join(ids[one].tolist(), ids[other].tolist(), max_tokens) for one, other in joins]
        odds = Odds.of(*network(padded(windows, encoder.config, device)).chunk(2))
        # A lone pair is long and always of neighbours: it would teach that long paragraphs are.
        labels, counted = map(
            odds.neighbours.new_tensor, (examples.are_neighbours[rows], examples.are_of_runs[rows])
        )
        of_neighbours = F.binary_cross_entropy_with_logits(odds.neighbours, labels, weight=counted)
        return of_neighbours - F.logsigmoid(odds.precedes).mean()

    def weights() -> Weights:
        changed = {name: one for name, one in network.named_parameters() if one.requires_grad}
        return {name: one.detach().half().cpu().numpy() for name, one in changed.items()}

    head = {"params": list(network.head.parameters()), "lr": HEAD_RATE * settings.training.learning_rate}
    history = fit(
        network,
        settings.training,
        batches=batches,
        loss=loss,
        validate=lambda: validate(weights()),
        seed=seed,
        parameter_groups=[{"params": list(encoder.parameters())}, head],
    )
    return weights(), history
