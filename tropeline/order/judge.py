"""The `best` order network: an encoder reads the join of two paragraphs, and a linear head scores it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tropeline.core.errors import TropelineError
from tropeline.features.encoder import Encoder
from tropeline.features.pretrained import Pretrained
from tropeline.text.chunks import in_chunks

Weights = Mapping[str, np.ndarray]
HEAD = "head.weight"


class JoinNetwork(nn.Module):
    def __init__(self, encoder: Any, weights: Weights) -> None:
        """`weights` are those that training changed. The others stay the pretrained encoder's."""
        super().__init__()
        if getattr(encoder, "pooler", None) is None:
            raise TropelineError(f"{encoder.name_or_path} has no pooler. Name a BERT or an ALBERT.")
        self.encoder, self.head = encoder, nn.Linear(encoder.config.hidden_size, 2, bias=False)
        nn.init.zeros_(self.head.weight)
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
        self.head = JoinNetwork(encoder, weights).head.weight.detach().numpy()
        self.encoder, self.max_tokens = Encoder(encoder, tokenizer), max_tokens

    def read(self, passages: Iterable[Sequence[str]]) -> Iterator[np.ndarray]:
        """For each passage, paragraphs x paragraphs x width: the row's paragraph, joined to the column's."""
        for some in in_chunks(passages, lambda paragraphs: len(paragraphs) * sum(map(len, paragraphs))):
            joins = [join for paragraphs in some for join in permutations(paragraphs, 2)]
            vectors = self.encoder.encode_joins(joins, self.max_tokens)
            for count in map(len, some):
                table = np.zeros((count, count, self.encoder.width))
                table[~np.eye(count, dtype=bool)], vectors = np.split(vectors, [count * (count - 1)])
                yield table

    def scores(self, passages: Iterable[Sequence[str]]) -> Iterator[np.ndarray]:
        """The same tables, with the head's two scores in place of each vector."""
        return (table @ self.head.T for table in self.read(passages))
