"""The character graph of the trope paper's section 4.3."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path

import pyarrow as pa

from tropeline.characters.cast import Cast
from tropeline.core.tables import stream_groups, write_table
from tropeline.text.story import Story

Edges = dict[tuple[int, int], list[int]]

EDGES = pa.schema(
    {"film": pa.string(), "source": pa.int32(), "target": pa.int32(), "sentences": pa.list_(pa.int32())}
)


def edges(story: Story, cast: Cast) -> Edges:
    """For each pair of characters `(i, j)` with `i < j`, the numbers of the sentences that hold both.

    `(i, i)` is a self-loop: the sentences that hold `i` and nobody else.
    """
    starts = [sentence.start for sentence in story.sentences]
    present: defaultdict[int, set[int]] = defaultdict(set)
    for number, character in enumerate(cast):
        for mention in character.mentions:
            present[bisect_right(starts, mention.start) - 1].add(number)

    found: Edges = {}
    for sentence, numbers in sorted(present.items()):
        for pair in list(combinations(sorted(numbers), 2)) or [(min(numbers), min(numbers))]:
            found.setdefault(pair, []).append(sentence)
    return dict(sorted(found.items()))


def density(nodes: int, graph: Edges) -> float:
    """The share of pairs of different characters that an edge joins."""
    pairs = nodes * (nodes - 1) / 2
    return sum(source != target for source, target in graph) / pairs if pairs else 0.0


def write_graphs(folder: Path, graphs: Iterable[tuple[str, Edges]]) -> None:
    rows = (
        {"film": film, "source": source, "target": target, "sentences": sentences}
        for film, graph in graphs
        for (source, target), sentences in graph.items()
    )
    write_table(folder / "edges.parquet", rows, EDGES)


def read_graphs(folder: Path, films: Iterable[str]) -> Iterator[Edges]:
    """Each film's graph. `films` are all the films that were written, in their order."""
    for rows in stream_groups(folder / "edges.parquet", "film", films):
        yield {(row["source"], row["target"]): row["sentences"] for row in rows}
