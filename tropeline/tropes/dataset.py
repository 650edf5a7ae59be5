"""What a trope model is given: one split's films, with their labels and their stored features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tropeline.characters.graph import Edges
from tropeline.core.tables import SPLITS, Split, read_table
from tropeline.features.bags import Bags
from tropeline.features.store import Store


@dataclass(frozen=True)
class Features:
    """Each is indexed by a film's id."""

    words: Bags
    sentences: Store
    nodes: Store
    edges: Store  # in the order of the film's graph
    graphs: Mapping[str, Edges]  # of the films that have any edge
    made_with: Mapping[str, Any]  # the encoder and the coreference back end


@dataclass(frozen=True)
class Films:
    ids: Sequence[str]
    texts: Sequence[str]
    tropes: Sequence[str]
    labels: NDArray[np.bool_]  # films x tropes
    features: Features


def read_films(corpus: Path, features: Features) -> dict[Split, Films]:
    tropes = read_table(corpus / "tropes.parquet")["name"].tolist()
    texts = read_table(corpus / "stories.parquet", ["id", "text"])
    films = read_table(corpus / "films.parquet").merge(texts, on="id")
    splits = {}
    for split in SPLITS:
        rows = films[films["split"] == split]
        labels = np.array([[trope in used for trope in tropes] for used in map(set, rows["tropes"])])
        splits[split] = Films(rows["id"].tolist(), rows["text"].tolist(), tropes, labels, features)
    return splits
