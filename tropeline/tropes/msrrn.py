"""The Multi-Step Recurrent Relational Network: section 4.3 of Chang et al. (2021).

Shapes: N nodes of all the films in a batch, S reasoning steps, H heads, D the network's width.
"""

import math
from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from tropeline.tropes.batches import Film, by_film, joined
from tropeline.tropes.layers import projection


class MSRRN(nn.Module):
    """Message passing over the character graph. Without `heads` it is an RRN: only the last step counts."""

    typical_size = 15

    def __init__(self, encoder_width: int, width: int, steps: int, heads: int | None, dropout: float) -> None:
        super().__init__()
        self.steps = steps
        self.project_node = projection(encoder_width, width, dropout)
        self.project_edge = projection(encoder_width, width, dropout)
        self.message_in, self.message_out = nn.Linear(3 * width, width), nn.Linear(width, width)
        self.update = nn.LSTMCell(2 * width, width)
        self.over_steps = nn.MultiheadAttention(width, heads, batch_first=True) if heads else None

    def forward(self, films: Sequence[Film], device: torch.device) -> tuple[Tensor, Tensor]:
        x = self.project_node(joined([film.nodes for film in films], device).float())
        e = self.project_edge(joined([film.edges for film in films], device).float())
        edge, i, j = torch.from_numpy(_messages(films)).to(device)
        omega = self.reason(x, e, edge, i, j)
        nodes = _summed_attention(self.over_steps, torch.stack(omega, 1)) if self.over_steps else omega[-1]
        return by_film(nodes, [len(film.nodes) for film in films])

    def reason(self, x: Tensor, e: Tensor, edge: Tensor, i: Tensor, j: Tensor) -> list[Tensor]:
        """Each step's hidden values, N x D.

        The message m_ij = MLP(e_ij, h_i, h_j) needs no matrix product of its own. The MLP's first layer is a
        sum of three parts, of which the edge's never changes, and its second layer can follow the sum over j.
        """
        for_edge, for_receiver, for_sender = self.message_in.weight.chunk(3, dim=1)
        from_edges = F.linear(e, for_edge, self.message_in.bias).float().index_select(0, edge)
        for_ends = torch.cat([for_receiver, for_sender])
        biases = i.bincount(minlength=len(x))[:, None] * self.message_out.bias

        h, cell, omega = x, torch.zeros_like(x, dtype=torch.float32), []
        for _ in range(self.steps):
            as_receiver, as_sender = (part.float() for part in F.linear(h, for_ends).chunk(2, dim=1))
            hidden = (from_edges + as_receiver.index_select(0, i) + as_sender.index_select(0, j)).relu()
            m = F.linear(hidden.new_zeros(x.shape).index_add(0, i, hidden), self.message_out.weight) + biases
            h, cell = self.update(torch.cat([x, m], dim=1), (h, cell))
            omega.append(h)
        return omega


def _messages(films: Sequence[Film]) -> np.ndarray:
    """Each message's edge, receiver and sender. An edge carries one each way, and a self-loop carries one."""
    first_nodes = np.cumsum([0, *(len(film.nodes) for film in films[:-1])])
    i, j = np.concatenate([first + film.ends for first, film in zip(first_nodes, films, strict=True)]).T
    edge = np.arange(len(i))
    return np.hstack([np.stack([edge, i, j]), np.stack([edge, j, i])[:, i != j]])


def _summed_attention(attention: nn.MultiheadAttention, omega: Tensor) -> Tensor:
    """`attention(omega, omega, omega)` summed over the steps, without its many tiny matrix products."""
    projected = F.linear(omega, attention.in_proj_weight, attention.in_proj_bias)
    query, key, value = projected.unflatten(2, (3, attention.num_heads, -1)).unbind(2)  # N x S x H x D/H
    logits = (query[:, :, None] * key[:, None]).sum(dim=4) / math.sqrt(key.shape[3])  # N x S x S x H
    weights = logits.softmax(dim=2).mean(dim=1)
    mean: Tensor = attention.out_proj((weights[..., None] * value).sum(dim=1).flatten(1))
    return mean * omega.shape[1]
