"""The fast path for a CPU: BERT or ALBERT over windows laid end to end, so that no padding is multiplied.

Each core runs batches of its own, which keeps activations in its cache. A window's vector does not depend on
what it is batched with.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal, Self, cast

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from tropeline.features.int8 import Int8Linear, SplitInt8Linear
from tropeline.features.windows import Window, batch_by_length
from tropeline.hardware import on_each_core

TOKENS_A_BATCH = 768
GELU_ZERO = 16  # the byte for 0, since GELU is barely ever negative
LANES = 16  # attention is three times as fast when its keys fill whole vector registers
ROWS = 32  # oneDNN compiles a kernel for each number of rows, so batches come in few sizes


class Layout:
    """Where each window stands in a batch. Neighbours of one length form a run, and attend in one call."""

    def __init__(self, windows: Sequence[Window]) -> None:
        lengths = np.array([len(window.ids) for window in windows])
        self.starts = lengths.cumsum() - lengths
        self.owners = np.arange(len(windows)).repeat(lengths)
        positions = np.arange(lengths.sum()) - self.starts[self.owners]
        segments = positions >= np.array([window.second_segment for window in windows])[self.owners]
        ids = np.concatenate([window.ids for window in windows])
        spare = _round_up(max(self.starts + _round_up(lengths, LANES)), ROWS) - len(ids)
        self.ids, self.positions, self.segments = torch.tensor(
            np.pad([ids, positions, segments], ((0, 0), (0, spare)))
        )

        self.runs: list[tuple[int, int, int, Tensor]] = []  # first token, windows, their length, mask of keys
        for length, members in groupby(range(len(windows)), key=lengths.tolist().__getitem__):
            first, *others = members
            mask = (torch.arange(_round_up(length, LANES)) < length).float().log()[None]
            self.runs.append((int(self.starts[first]), 1 + len(others), length, mask))

    def attend(self, projected: Tensor, heads: int) -> Tensor:
        """From each token's query, key and value, side by side, to its context."""
        row, width = projected.shape[1], projected.shape[1] // 3
        context = torch.zeros(len(projected), width)
        for start, count, length, mask in self.runs:
            # A window's keys and values run on into what follows it, which the mask hides.
            query, key, value = projected.as_strided(
                (3, count, heads, mask.shape[1], width // heads),
                (width, length * row, width // heads, row, 1),
                start * row,
            )
            attended = F.scaled_dot_product_attention(query[:, :, :length], key, value, mask)
            context[start : start + count * length].view(count, length, heads, -1).copy_(
                attended.transpose(1, 2)
            )
        return context


class Layer(nn.Module):
    def __init__(self, attention: Any, after: Any, widen: Any, narrow: Any, second_norm: Any) -> None:
        super().__init__()
        self.heads: int = attention.num_attention_heads
        self.project: nn.Module = _side_by_side(attention.query, attention.key, attention.value)
        self.merge, self.first_norm = after.dense, after.LayerNorm
        self.widen, self.narrow, self.second_norm = widen, narrow, second_norm

    @classmethod
    def of_bert(cls, layer: Any) -> Self:
        attention, output = layer.attention, layer.output
        return cls(attention.self, attention.output, layer.intermediate.dense, output.dense, output.LayerNorm)

    @classmethod
    def of_albert(cls, layer: Any) -> Self:
        return cls(layer.attention, layer.attention, layer.ffn, layer.ffn_output, layer.full_layer_layer_norm)

    def forward(self, x: Tensor, layout: Layout, wanted: np.ndarray | slice = slice(None)) -> Tensor:
        x = self.first_norm(self.merge(layout.attend(self.project(x), self.heads)[wanted]).add_(x[wanted]))
        return cast(Tensor, self.second_norm(self.narrow(torch.ops.aten.gelu_(self.widen(x))).add_(x)))


class PackedBert:
    @staticmethod
    def fits(config: Any) -> bool:
        if config.model_type == "albert":  # its `gelu_new` is within 0.0005 of GELU
            return bool(
                config.num_hidden_groups == config.inner_group_num == 1 and "gelu" in config.hidden_act
            )
        return bool(config.model_type == "bert" and config.hidden_act == "gelu" and not config.is_decoder)

    def __init__(self, network: Any) -> None:
        self.embeddings = network.embeddings
        self.is_albert = network.config.model_type == "albert"
        if self.is_albert:  # narrow embeddings, and one layer over and over
            self.inlet: nn.Module = network.encoder.embedding_hidden_mapping_in
            shared = Layer.of_albert(network.encoder.albert_layer_groups[0].albert_layers[0])
            self.layers = nn.ModuleList([shared] * network.config.num_hidden_layers)
        else:
            self.inlet, self.layers = nn.Identity(), nn.ModuleList(map(Layer.of_bert, network.encoder.layer))
        self.width: int = network.config.hidden_size
        # Once glibc has freed a block this large, it keeps smaller ones rather than fault them in again.
        torch.empty(30 << 20, dtype=torch.uint8)

    def quantise(self, typical: Sequence[Window]) -> None:
        """Moves the linear layers to int8, calibrated on what each is given while `typical` is read."""
        inputs: defaultdict[nn.Module, list[Tensor]] = defaultdict(list)
        linears = {name: one for name, one in self.layers.named_modules() if isinstance(one, nn.Linear)}
        for linear in linears.values():
            linear.register_forward_pre_hook(lambda module, given: inputs[module].append(given[0]))
        self._pooled(typical, "sum")
        for name, linear in linears.items():
            given = torch.cat(inputs[linear])
            if not name.endswith("narrow"):
                fast: nn.Module = Int8Linear(linear, given)
            elif self.is_albert:
                fast = SplitInt8Linear(linear, given, GELU_ZERO)
            else:  # GELU's output is too sparse for a sample to say much about it
                fast = Int8Linear(linear, zero=GELU_ZERO)
            self.layers.set_submodule(name, fast)

    def __call__(self, windows: Sequence[Window], pooling: Literal["sum", "first"]) -> Tensor:
        """A row a window: the sum of its token vectors, or the first of them."""
        lengths, pooled = [len(window.ids) for window in windows], torch.empty(len(windows), self.width)

        def run(rows: list[int]) -> None:
            pooled[rows] = self._pooled([windows[row] for row in rows], pooling)

        # A short text is shared evenly between the cores.
        tokens = min(TOKENS_A_BATCH, sum(lengths) // torch.get_num_threads() + max(lengths, default=0))
        on_each_core(run, list(batch_by_length(lengths, tokens, most_padding=math.inf)))
        return pooled

    @torch.no_grad()
    def _pooled(self, windows: Sequence[Window], pooling: Literal["sum", "first"]) -> Tensor:
        layout = Layout(windows)
        embedded = self.embeddings(layout.ids[None], layout.segments[None], layout.positions[None])[0]
        states: Tensor = self.inlet(embedded)
        *earlier, last = self.layers
        for layer in earlier:
            states = layer(states, layout)
        if pooling == "first":  # no other token need pass the last layer
            firsts = np.resize(layout.starts, _round_up(len(windows), ROWS))
            return cast(Tensor, last(states, layout, firsts)[: len(windows)])
        states, owners = last(states, layout), torch.from_numpy(layout.owners)
        return torch.zeros(len(windows), self.width).index_add_(0, owners, states[: len(owners)])


def _round_up(number: Any, unit: int) -> Any:
    return -(-number // unit) * unit


def _side_by_side(*linears: nn.Linear) -> nn.Linear:
    joined = nn.Linear(linears[0].in_features, sum(linear.out_features for linear in linears), device="meta")
    joined.weight = nn.Parameter(torch.cat([linear.weight for linear in linears]))
    joined.bias = nn.Parameter(torch.cat([linear.bias for linear in linears]))
    return joined
