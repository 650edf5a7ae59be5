"""The `best` order network: an encoder reads the join of two paragraphs, and a linear layer scores it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tropeline.core.errors import TropelineError
from tropeline.features.encoder import Encoder
from tropeline.features.pretrained import Pretrained
from tropeline.order.odds import Odds
from tropeline.text.chunks import in_chunks

Weights = Mapping[str, np.ndarray]


class JoinNetwork(nn.Module):
    def __init__(self, encoder: Any, weights: Weights) -> None:
        """`weights` are those that tuning changed. The others stay the pretrained encoder's."""
        super().__init__()
        if getattr(encoder, "pooler", None) is None:
            raise TropelineError(f"{encoder.name_or_path} has no pooler. Name a BERT or an ALBERT.")
        self.encoder, self.head = encoder, nn.Linear(encoder.config.hidden_size, 2)
        for parameter in self.head.parameters():
            nn.init.zeros_(parameter)
        self.load_state_dict(self.state_dict() | {name: torch.tensor(one) for name, one in weights.items()})

    def forward(self, inputs: Mapping[str, Tensor]) -> Tensor:
        pooled = self.encoder(**inputs).pooler_output
        with torch.autocast(pooled.device.type, enabled=False):  # two close scores will be subtracted
            scores: Tensor = self.head(pooled.float())
        return scores


class Judge:
    """The network, frozen, on the machine's fastest path."""

    def __init__(self, pretrained: Pretrained, weights: Weights, max_tokens: int) -> None:
        encoder, tokenizer = pretrained.load()
        head = JoinNetwork(encoder, weights).head.requires_grad_(False)
        self.weight, self.bias = head.weight.numpy(), head.bias.numpy()
        self.encoder, self.max_tokens = Encoder(encoder, tokenizer), max_tokens

    def odds(self, passages: Iterable[Sequence[str]]) -> Iterator[Odds]:
        """Of every two paragraphs of each passage."""
        for some in in_chunks(passages, lambda paragraphs: len(paragraphs) * sum(map(len, paragraphs))):
            joins = [join for paragraphs in some for join in permutations(paragraphs, 2)]
            scores = self.encoder.encode_joins(joins, self.max_tokens) @ self.weight.T + self.bias
            for count in map(len, some):
                table = np.zeros((count, count, 2))
                table[~np.eye(count, dtype=bool)], scores = np.split(scores, [count * (count - 1)])
                yield Odds.of(table, table.swapaxes(0, 1))
