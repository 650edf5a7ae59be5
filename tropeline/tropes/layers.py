"""Layers that the trope networks share."""

import numpy as np
import torch
from torch import Tensor, nn


class QuickDropout(nn.Dropout):
    """Dropout that cuts each random number into four: on a CPU, drawing them is most of its cost."""

    def forward(self, x: Tensor) -> Tensor:
        if not (self.training and self.p):
            return x
        bits = torch.empty(-(-x.numel() // 4), dtype=torch.int64, device=x.device).random_(-(2**63), None)
        draws = bits.view(torch.int16)[: x.numel()].view(x.shape)
        kept = (draws >= int(self.p * 2**16) - 2**15).view(torch.uint8)
        return x * (kept.to(x.dtype) / (1 - self.p))


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def projection(inputs: int, width: int, dropout: float) -> nn.Module:
    """Brings frozen vectors of any width and scale to the network's."""
    return nn.Sequential(nn.Linear(inputs, width), nn.LayerNorm(width), QuickDropout(dropout))


def standardised(vectors: Tensor) -> Tensor:
    return (vectors - vectors.mean(dim=0)) / (vectors.std(dim=0, correction=0) + 1e-6)


def frequency_logits(labels: np.ndarray, positive_weight: float) -> Tensor:
    """The best logits for a network that knows nothing, and so the ones to start from."""
    positives = labels.sum(axis=0)
    return torch.tensor(positive_weight * (positives + 1) / (len(labels) - positives + 1)).log().float()
