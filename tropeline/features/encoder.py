"""A frozen BERT-style encoder, on the fastest path that the machine has."""

import copy
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from tropeline.features.packed import PackedBert
from tropeline.features.padded import PaddedNetwork
from tropeline.features.pretrained import Pretrained, Tokenizer
from tropeline.hardware import best_device, has_int8

# Shows which of a network's channels run large. They are much the same on any text.
CALIBRATION = (
    '"Who is there?" asked Mrs. Roy, and nobody answered.',
    "In 1942, a young pilot named Tom falls in love with his enemy's daughter, but the war parts them.",
    "Ann",
    "The detective finds the gun; he shoots the killer (his own brother) and weeps.",
    "It was a dark and silent night, and I could not sleep for thinking of the money we had lost.",
)


class Encoder:
    def __init__(self, network: Any, tokenizer: Tokenizer, device: torch.device | None = None) -> None:
        self.device, self.tokenizer = device or best_device(), tokenizer
        self.width: int = network.config.hidden_size
        pooler = getattr(network, "pooler", None) or nn.Identity()
        # In double precision, or the last bits of a row would depend on its batch.
        self._pooler = copy.deepcopy(getattr(pooler, "dense", pooler)).cpu().double().requires_grad_(False)
        self.network: PackedBert | PaddedNetwork
        if self.device.type == "cpu" and PackedBert.fits(network.config):
            self.network = PackedBert(network)
            if has_int8():
                self.network.quantise([first for first, *_ in tokenizer.texts(CALIBRATION)])
        else:
            self.network = PaddedNetwork(network, self.device)

    @classmethod
    def from_pretrained(cls, name: str, revision: str | None = None) -> Self:
        """Loads a model from Hugging Face or from a folder."""
        return cls(*Pretrained(name, revision).load())

    def encode(self, sentences: Iterable[str]) -> NDArray[np.float32]:
        """A row a sentence: the mean of its token vectors. One too long for the network is read in parts."""
        if isinstance(sentences, str):
            raise TypeError("encode takes a list of sentences. For one, pass [sentence].")
        parts = self.tokenizer.texts(sentences)
        owners = torch.tensor([row for row, windows in enumerate(parts) for _ in windows], dtype=torch.long)
        sums = self.network([window for windows in parts for window in windows], "sum")
        counts = torch.tensor([sum(len(window.ids) for window in windows) for windows in parts])
        return (torch.zeros(len(parts), self.width).index_add_(0, owners, sums) / counts[:, None]).numpy()

    def encode_pairs(self, pairs: Sequence[tuple[str, str]], max_tokens: int) -> NDArray[np.float32]:
        """A row a pair: the [CLS] vector of the end of its first text and the start of its second."""
        return self.network(self.tokenizer.pairs(pairs, max_tokens), "first").numpy()

    def encode_joins(self, pairs: Sequence[tuple[str, str]], max_tokens: int) -> NDArray[np.float64]:
        """A row a pair: the pooler's output, from which ALBERT learnt to tell swapped texts."""
        pooled: torch.Tensor = self._pooler(torch.from_numpy(self.encode_pairs(pairs, max_tokens)).double())
        return pooled.tanh().numpy()
