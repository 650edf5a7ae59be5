"""Films as tensors: the rows of several films laid end to end, and where each film's rows are."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor

from tropeline.tropes.dataset import Features

# oneDNN compiles a kernel for each shape, which takes longer than running it. So shapes come in few sizes.
SIZES_AN_OCTAVE = 4


class Film(NamedTuple):
    """What MulCom reads of a film."""

    words: np.ndarray  # the numbers of its distinct words
    word_counts: np.ndarray
    sentences: np.ndarray  # sentences x encoder width
    nodes: np.ndarray  # characters x encoder width
    edges: np.ndarray  # edges x encoder width
    ends: np.ndarray  # edges x 2, as rows of `nodes`

    @classmethod
    def of(cls, features: Features, film: str) -> Self:
        stores = (features.sentences, features.nodes, features.edges, features.ends)
        return cls(*features.words[film], *(store[film] for store in stores))


def rounded_up(size: int) -> int:
    step = max(1 << size.bit_length(), 64) // (2 * SIZES_AN_OCTAVE)
    return max(1, -(-size // step)) * step


def joined(arrays: Sequence[np.ndarray], device: torch.device) -> Tensor:
    """The arrays end to end, and then some rows of zeros."""
    size, first = sum(map(len, arrays)), arrays[0]
    zeros = np.zeros((rounded_up(size) - size, *first.shape[1:]), first.dtype)
    return torch.from_numpy(np.concatenate([*arrays, zeros])).to(device)


def side_by_side(arrays: Sequence[np.ndarray], device: torch.device) -> Tensor:
    """A row an array of integers, padded with zeros."""
    table = np.zeros((len(arrays), rounded_up(max(map(len, arrays)))), np.int64)
    for row, array in zip(table, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(table).to(device)


def by_film(rows: Tensor, sizes: Sequence[int]) -> tuple[Tensor, Tensor]:
    """Undoes `joined`: films x items x width, and films x items that is false at padding."""
    lengths = torch.tensor(sizes, device=rows.device)[:, None]
    positions = torch.arange(rounded_up(max(sizes)), device=rows.device)
    real = positions < lengths
    return take(rows, (lengths.cumsum(0) - lengths + positions) * real), real


def take(rows: Tensor, numbers: Tensor) -> Tensor:
    """`rows[numbers]`, with a faster backward pass."""
    return torch.unflatten(rows.index_select(0, numbers.flatten()), 0, numbers.shape)
