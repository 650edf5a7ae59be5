"""Writes what git keeps of a run: the data stages' counts, the analyses' numbers, and the report's page."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from stages import results
from stages.project import data, models, params, run
from tropeline.core.files import read_json, write_json, write_whole
from tropeline.core.tables import read_table
from tropeline.evaluation.analyses.attention import analyse_attention
from tropeline.evaluation.analyses.datasets import describe_films, describe_pairs
from tropeline.evaluation.analyses.order_rows import analyse_order
from tropeline.evaluation.analyses.rows import Row
from tropeline.evaluation.analyses.trope_rows import analyse_tropes
from tropeline.report.results import results_page
from tropeline.tropes.labels import Labels


def main() -> None:
    stages = ["clean_tropes", "graph", "clean_stories", "pairs"]
    counts = {stage: read_json(data(stage) / "report.json") for stage in stages if data(stage).exists()}
    analyses = analyse()
    folder = Path("reports", params()["profile"])
    write_json(folder / "data.json", counts)
    write_whole(folder / "analyses.json", compact(analyses).encode() + b"\n")
    write_whole(folder / "index.html", results_page(analyses).encode())


def analyse() -> dict[str, Any]:
    profile, seed, bootstrap = params()["profile"], params()["seed"], results.settings()
    labels = Labels.read(data("clean_tropes"))
    stories = read_table(data("clean_tropes") / "stories.parquet", ["id", "text", "sentence_starts"])
    characters = read_table(data("coref") / "characters.parquet")
    edges = read_table(data("graph") / "edges.parquet")
    pairs = data("pairs") / "pairs.parquet"
    listed = {"tropes": trope_models(), "order": {name: name for name in params()["train_order"]}}
    rows = {task: finished_rows(task, listed[task]) for task in listed}
    return {
        "profile": profile,
        "note": results.note(),
        "bootstrap": asdict(bootstrap),
        "not_run": {
            task: [name for name in listed[task] if name not in {row.name for row in rows[task]}]
            for task in listed
        },
        "films": describe_films(labels, stories, characters),
        "pairs": describe_pairs(read_table(pairs, ["split", "first"])) if pairs.exists() else None,
        "tropes": analyse_tropes(rows["tropes"], labels, bootstrap, seed),
        "attention": analyse_attention(rows["tropes"], labels, characters, edges),
        "order": analyse_order(rows["order"], bootstrap, seed),
    }


def trope_models() -> dict[str, str]:
    """Each row's model. A row that judges another's scores follows it."""
    listed = {}
    for model in params()["train_tropes"]:
        listed[model] = model
        listed |= {name: model for name, top in params()["top_tropes"].items() if top["row"] == model}
    return listed


def finished_rows(task: str, listed: Mapping[str, str]) -> list[Row]:
    return [
        Row(name, folder, read_json(path))
        for name, model in listed.items()
        if (folder := models(task, model)).exists() and (path := results.metrics_file(task, name)).exists()
    ]


def compact(value: Any, levels: int = 3) -> str:
    """JSON with a line an entry in its first levels only, so that it is small and its diffs are too."""
    if levels and value and isinstance(value, dict):
        entries = (f"{compact(key)}:{compact(entry, levels - 1)}" for key, entry in value.items())
        return "{\n" + ",\n".join(entries) + "\n}"
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


if __name__ == "__main__":
    run(main)
