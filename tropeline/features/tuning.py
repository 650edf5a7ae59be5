"""What the models that fine-tune an encoder share."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, takewhile
from typing import Any, TypeVar

import numpy as np
from torch import nn

from tropeline.core.settings import Count, Dropout, Settings
from tropeline.features.encoder import Encoder
from tropeline.features.pretrained import Pretrained, Tokenizer
from tropeline.hardware import best_device
from tropeline.training.loop import Training, weights_of

Data = TypeVar("Data")


@dataclass(frozen=True)
class Tuning(Settings):
    token_budget: Count | None  # of an epoch; without it, an epoch reads every example
    tune_word_embeddings: bool
    dropout: Dropout  # in the encoder
    training: Training

    def within_budget(self, batches: list[Data], tokens: Callable[[Data], int]) -> list[Data]:
        """The first batches, and at least one. `tokens` counts a batch's."""
        budget = self.token_budget or np.inf
        fitting = takewhile(lambda spent: spent <= budget, accumulate(map(tokens, batches)))
        return batches[: max(1, len(list(fitting)))]


def load_for_tuning(pretrained: Pretrained, settings: Tuning) -> tuple[Any, Tokenizer]:
    # On a CPU, plain attention trains faster than the fused kernel.
    attention = "eager" if best_device().type == "cpu" else None
    encoder, tokenizer = pretrained.load(attn_implementation=attention)
    encoder.get_input_embeddings().requires_grad_(settings.tune_word_embeddings)
    for name, module in list(encoder.named_modules()):
        if isinstance(module, nn.Dropout):
            module.p = settings.dropout
        elif type(module).__name__ == "NewGELUActivation":  # ALBERT's: the same function, in eight steps
            encoder.set_submodule(name, nn.GELU("tanh"))
    return encoder, tokenizer


def frozen_copy(encoder: Any, tokenizer: Tokenizer) -> Encoder:
    """It predicts several times as fast as the network that is being tuned."""
    return Encoder(copy.deepcopy(encoder), tokenizer)


def remembering(
    predict: Callable[[Data], np.ndarray], validation: Data, classifier: nn.Module
) -> Callable[[Data], np.ndarray]:
    """`predict`, but it reads `validation` once an epoch. The classifier's weights tell the epochs apart."""
    known: dict[bytes, np.ndarray] = {}

    def remembered(data: Data) -> np.ndarray:
        if data is not validation:
            return predict(data)
        if (epoch := b"".join(array.tobytes() for array in weights_of(classifier).values())) not in known:
            known[epoch] = predict(data)
        return known[epoch]

    return remembered
