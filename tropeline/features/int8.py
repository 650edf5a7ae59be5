"""A linear layer in 8-bit integers, about twice as fast as a CPU's fastest floats.

One scale for a whole tensor ruins BERT, whose activations have a few huge channels. So those channels hand
part of their size to the weights (SmoothQuant; Xiao et al., 2023), and every token has a scale of its own.
The sums are exact, so a token's result does not depend on its batch.
"""

from typing import cast

import torch
from torch import Tensor, nn

from tropeline.hardware import has_vnni

ROUNDER = 1.5 * 2**23  # adding it to a float32 leaves the nearest integer in the lowest bits
HUGE_CHANNELS = 32


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear, typical: Tensor | None = None, zero: int = 128) -> None:
        """`typical` holds some of the layer's inputs, and `zero` is the byte for an input of 0."""
        super().__init__()
        self.shrink = None if typical is None else _shrinking(typical, linear.weight.detach())
        weight = linear.weight.detach() / (1 if self.shrink is None else self.shrink)
        self.scales = _weight_steps(weight)[:, 0]
        self.weight = torch.ops.onednn.qlinear_prepack(
            weight.div_(self.scales[:, None]).round_().char(), None
        )
        self.bias, self.zeros = linear.bias.detach().clone(), torch.zeros(len(weight), dtype=torch.long)
        self.zero, self.rounder = zero, torch.full((linear.in_features,), ROUNDER + zero)

    def forward(self, x: Tensor) -> Tensor:
        """Overwrites `x` if the layer was given no typical inputs."""
        if self.shrink is not None:
            x = x * self.shrink
        steps = _steps(x, self.zero)
        q = torch.addcmul(self.rounder, x, steps.reciprocal(), out=x).view(torch.int32).byte()
        y = torch.ops.onednn.qlinear_pointwise(
            q, 1.0, self.zero, self.weight, self.scales, self.zeros, None, 1.0, 0, x.dtype, "none", [], ""
        )
        return torch.addcmul(self.bias, y, steps, out=y)


class SplitInt8Linear(nn.Module):
    """For GELU's output where a few channels dwarf the rest, as in ALBERT: those get a scale of their own."""

    def __init__(self, linear: nn.Linear, typical: Tensor, zero: int) -> None:
        super().__init__()
        self.huge = typical.amax(dim=0).topk(min(HUGE_CHANNELS, linear.in_features)).indices.sort().values
        part = nn.Linear(len(self.huge), linear.out_features, device="meta")
        part.weight, part.bias = nn.Parameter(linear.weight[:, self.huge]), nn.Parameter(0 * linear.bias)
        self.few, self.rest = Int8Linear(part, typical[:, self.huge]), Int8Linear(linear, zero=zero)

    def forward(self, x: Tensor) -> Tensor:
        few = self.few(x.index_select(1, self.huge))
        return cast(Tensor, self.rest(x.index_fill_(1, self.huge, 0)).add_(few))


def _steps(rows: Tensor, zero: int) -> Tensor:
    """What one integer is worth in each row."""
    above, below = rows.amax(1, keepdim=True).div_(255 - zero), rows.amin(1, keepdim=True).div_(-zero)
    return torch.maximum(above, below).clamp_(min=1e-20)


def _weight_steps(weight: Tensor) -> Tensor:
    """Without VNNI, two neighbours' products are summed in 16 bits, so the two must add up to a byte."""
    if has_vnni():
        return _steps(weight, 128)
    sums = weight[:, :-1:2] + weight[:, 1::2]
    return _steps(torch.cat([weight, sums * 128 / 127], 1), 128)  # with room for both to be rounded


def _shrinking(typical: Tensor, weight: Tensor) -> Tensor:
    """A factor an input channel. It is a power of the root of two, so that all machines find the same."""
    size = typical.pow(4).mean(0).pow(0.25)
    balance = weight.square().mean(0).sqrt().clamp(min=1e-8) / size.clamp(min=size.median().item() + 1e-8)
    return balance.log2().round().exp2().sqrt()
