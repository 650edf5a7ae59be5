"""What a trope model is given: one split's films, with their labels and their stored features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tropeline.core.files import read_json
from tropeline.core.tables import SPLITS, Split
from tropeline.features.bags import Bags
from tropeline.features.store import Store
from tropeline.text.story import Story
from tropeline.text.tables import read_stories
from tropeline.tropes.glossary import Entry, read_glossary
from tropeline.tropes.labels import Labels


@dataclass(frozen=True)
class Features:
    """Each is indexed by a film's id, and stays on disk."""

    words: Bags
    sentences: Store
    paragraphs: Store
    nodes: Store
    edges: Store
    ends: Store  # of each edge: the numbers of its two nodes
    made_with: Mapping[str, Any]  # the encoder and the coreference back end

    @classmethod
    def read(cls, words: Path, sentences: Path, paragraphs: Path, graphs: Path) -> Self:
        nodes, edges, ends = (Store(graphs, name) for name in ("nodes", "edges", "ends"))
        texts = Store(sentences, "sentences"), Store(paragraphs, "paragraphs")
        return cls(Bags(words), *texts, nodes, edges, ends, read_json(graphs / "made_with.json"))


@dataclass(frozen=True)
class Films:
    ids: Sequence[str]
    tropes: Sequence[str]
    labels: NDArray[np.bool_]  # films x tropes
    features: Features
    corpus: Path  # the folder that holds their stories, which are read only if a model asks
    tags: Sequence[Sequence[str]] = ()  # each film's labels by name, also those outside the task
    glossary: Sequence[Entry] = ()  # an entry a trope

    @cached_property
    def stories(self) -> list[Story]:
        wanted = set(self.ids)
        found = {film: story for film, story in read_stories(self.corpus) if film in wanted}
        return [found[film] for film in self.ids]

    @cached_property
    def texts(self) -> list[str]:
        return [story.text for story in self.stories]


def read_films(corpus: Path, features: Features, glossary: Path) -> dict[Split, Films]:
    labels = Labels.read(corpus)
    tropes, tags = labels.tropes.index.tolist(), labels.films["tropes"]
    entries = read_glossary(glossary, labels.tropes.reset_index().to_dict("records"))
    tables = {split: labels.of(split) for split in SPLITS}
    return {
        split: Films(
            table.index.tolist(),
            tropes,
            table.to_numpy().copy(),
            features,
            corpus,
            list(tags[table.index]),
            entries,
        )
        for split, table in tables.items()
    }
