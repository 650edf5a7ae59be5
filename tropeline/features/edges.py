"""Vectors for the edges of a character graph."""

import numpy as np

from tropeline.characters.graph import Edges
from tropeline.features.store import Vectors


def edge_vectors(graph: Edges, sentences: Vectors) -> Vectors:
    """A row an edge: the sum of the vectors of its sentences."""
    sums = [sentences[numbers].sum(axis=0, dtype=np.float32) for numbers in graph.values()]
    return np.reshape(sums, (len(graph), sentences.shape[1]))
