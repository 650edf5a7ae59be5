"""Films as tensors: padded sequences of words and sentences, and their graphs joined into one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from tropeline.tropes.dataset import Features


class Batch(NamedTuple):
    words: Tensor  # films x distinct words
    word_counts: Tensor  # the same shape; 0 is padding
    sentences: Tensor  # films x sentences x encoder width
    sentence_mask: Tensor  # films x sentences
    nodes: Tensor  # nodes of all films x encoder width
    node_mask: Tensor  # films x nodes: where the rows of `nodes` belong, in turn
    edges: Tensor  # edges of all films x encoder width
    ends: Tensor  # edges x 2, as rows of `nodes`


def collate(features: Features, films: Sequence[str], device: torch.device) -> Batch:
    words, counts = zip(*(features.words[film] for film in films), strict=True)
    sentences = [features.sentences[film] for film in films]
    nodes = [features.nodes[film] for film in films]
    first_nodes = np.cumsum([0, *map(len, nodes[:-1])])
    ends = [
        first + np.array(list(features.graphs.get(film, ())), dtype=np.int64).reshape(-1, 2)
        for film, first in zip(films, first_nodes, strict=True)
    ]
    batch = Batch(
        words=_pad(words).long(),
        word_counts=_pad(counts),
        sentences=_pad(sentences).float(),
        sentence_mask=_mask(sentences),
        nodes=_join(nodes).float(),
        node_mask=_mask(nodes),
        edges=_join([features.edges[film] for film in films]).float(),
        ends=_join(ends),
    )
    return Batch(*(tensor.to(device) for tensor in batch))


def _pad(arrays: Sequence[np.ndarray]) -> Tensor:
    return pad_sequence([torch.tensor(array) for array in arrays], batch_first=True)


def _mask(arrays: Sequence[np.ndarray]) -> Tensor:
    return _pad([np.ones(len(array), dtype=bool) for array in arrays])


def _join(arrays: Sequence[np.ndarray]) -> Tensor:
    return torch.from_numpy(np.concatenate(arrays))
