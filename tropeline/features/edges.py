"""The edges of a character graph, as rows."""

import numpy as np

from tropeline.characters.graph import Edges
from tropeline.features.store import Vectors


def edge_vectors(graph: Edges, sentences: Vectors) -> Vectors:
    """A row an edge: the sum of the vectors of its sentences."""
    exact = sentences.astype(np.float32)
    sums = np.array([exact[numbers].sum(axis=0) for numbers in graph.values()], np.float32)
    return sums.reshape(len(graph), sentences.shape[1])


def edge_ends(graph: Edges) -> Vectors:
    """A row an edge: the numbers of its two characters."""
    return np.array(list(graph), np.int32).reshape(-1, 2)
