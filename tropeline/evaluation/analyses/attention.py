"""What MulCom attends to: the paper's Figure 6, and each trope's mix of streams."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tropeline.core.tables import read_table
from tropeline.evaluation import published
from tropeline.evaluation.analyses.rows import Row, best_row, rounded
from tropeline.evaluation.decisions import Scored, read_scored
from tropeline.evaluation.tropes import average_precisions
from tropeline.tropes.labels import Labels

TABLES = ("streams", "attended_words", "attended_nodes")
WORDS = 20
CLOUDS = 6
GRAPHS = 4
CHARACTERS = 12  # a graph shows the most attended
SMALL_CAST = 4


def analyse_attention(
    rows: Sequence[Row], labels: Labels, characters: pd.DataFrame, edges: pd.DataFrame
) -> dict[str, Any] | None:
    """Of `mulcom`, or else of the best row that explains itself."""
    explaining = {row.name: row for row in rows if any(_path(row, table).exists() for table in TABLES)}
    if not (row := explaining.get("mulcom") or best_row(explaining.values(), "map")):
        return None
    streams, words, nodes = (read_table(p) if (p := _path(row, table)).exists() else None for table in TABLES)
    test = next(iter(read_scored(row.folder).values())).test
    by_trope = {} if words is None else attended_words(words)
    return {
        "row": row.name,
        "streams": None if streams is None else stream_shares(streams),
        "words": by_trope,
        "featured": [trope for trope in _best_found(test, labels) if trope in by_trope][:CLOUDS],
        "graphs": [] if nodes is None else attended_graphs(_ranked(nodes, test, labels), characters, edges),
    }


def stream_shares(streams: pd.DataFrame) -> dict[str, Any] | None:
    """None for a single stream, which is no mix."""
    if len(names := streams["stream"].unique().tolist()) < 2:
        return None
    shares = 100 * streams.pivot(index="trope", columns="stream", values="share")[names]
    return {
        "names": names,
        "mean": rounded(shares.mean(), 1),
        "by_trope": dict(zip(shares.index, rounded(shares, 1), strict=True)),
    }


def attended_words(words: pd.DataFrame) -> dict[str, dict[str, int]]:
    """Each word's attention is in percent of that on the trope's first word."""
    top = words[words["attention"] > 0].sort_values("attention", ascending=False, kind="stable")
    top["attention"] = (100 * top["attention"] / top.groupby("trope")["attention"].transform("max")).round()
    return {
        str(trope): dict(zip(own["word"][:WORDS], map(int, own["attention"]), strict=False))
        for trope, own in top.groupby("trope")
    }


def attended_graphs(ranked: pd.DataFrame, characters: pd.DataFrame, edges: pd.DataFrame) -> list[Any]:
    """The first few of `ranked` that repeat neither a film nor a trope."""
    graphs: list[dict[str, Any]] = []
    while len(ranked) and len(graphs) < GRAPHS:
        film, title, trope, attention, in_paper = ranked.iloc[0][
            ["film", "title", "trope", "attention", "in_paper"]
        ]
        cast = characters[characters["film"] == film].set_index("character").sort_index()
        graph = _graph(cast.assign(attention=100 * attention), edges[edges["film"] == film])
        graphs.append({"title": title, "trope": trope, "in_paper": bool(in_paper), **graph})
        ranked = ranked[(ranked["film"] != film) & (ranked["trope"] != trope)]
    return graphs


def _best_found(scored: Scored, labels: Labels) -> list[str]:
    """The paper's examples, then the tropes whose average precision is furthest above chance."""
    precisions = average_precisions(scored, np.ones((1, len(scored.labels))))[0]
    leads = pd.Series(precisions, labels.tropes.index) - 100 * labels.of("test").mean()
    return list(
        dict.fromkeys([*published.ATTENDED_WORDS, *leads.sort_values(ascending=False, kind="stable").index])
    )


def _ranked(nodes: pd.DataFrame, scored: Scored, labels: Labels) -> pd.DataFrame:
    """The paper's example, then the model's surest true tropes. Small casts come last."""
    test, example = labels.of("test"), published.ATTENDED_FILM
    nodes = nodes[nodes["attention"].map(len) > 0]
    titles = nodes["film"].map(labels.films["title"])
    places = (
        test.index.get_indexer(pd.Index(nodes["film"])),
        test.columns.get_indexer(pd.Index(nodes["trope"])),
    )
    return nodes.assign(
        title=titles,
        in_paper=(titles.str.lower() == example["title"].lower()) & (nodes["trope"] == example["trope"]),
        large=nodes["attention"].map(len) > SMALL_CAST,
        score=scored.scores[places],
    ).sort_values(["in_paper", "large", "score"], ascending=False)


def _graph(cast: pd.DataFrame, edges: pd.DataFrame) -> dict[str, Any]:
    shown = cast.sort_values(["attention", "mentions"], ascending=False)[:CHARACTERS]
    place = {character: number for number, character in enumerate(shown.index)}
    return {
        "cast": len(cast),
        "names": shown["name"].tolist(),
        "attention": rounded(shown["attention"], 1),
        "mentions": shown["mentions"].tolist(),
        "edges": [
            [place[source], place[target], len(sentences)]
            for source, target, sentences in edges[["source", "target", "sentences"]].to_numpy()
            if source != target and source in place and target in place
        ],
    }


def _path(row: Row, table: str) -> Path:
    return row.folder / f"{table}.parquet"
