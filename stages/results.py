"""What the evaluation stages share: where a model's scores come from, and where its results go."""

from pathlib import Path
from typing import Any

import pandas as pd

from stages.project import models, params, section
from tropeline.core.files import read_json, write_json, write_whole
from tropeline.core.tables import HELD_OUT, read_table
from tropeline.evaluation.bootstrap import Bootstrap


def settings() -> Bootstrap:
    return section("evaluate", Bootstrap)


def held_out_scores(task: str, model: str) -> list[pd.DataFrame]:
    """Those of validation, then those of test."""
    scores = read_table(models(task, model) / "scores.parquet")
    return [scores[scores["split"] == split] for split in HELD_OUT]


def write_results(task: str, model: str, metrics: dict[str, Any], **curves: pd.DataFrame) -> None:
    folder, profile = models(task, model), params()["profile"]
    curves["training"] = read_table(folder / "history.parquet").round(4)
    for name, curve in curves.items():
        write_whole(Path("plots", profile, task, model, f"{name}.csv"), curve.to_csv(index=False).encode())
    # `dvc metrics` leaves lists out of its tables, so the run's record does not crowd out the figures.
    runs = [{"profile": profile, **read_json(folder / "config.json")["run"]}]
    if profile == "sample":
        runs[0]["note"] = "On a model-written, model-labelled corpus: this only shows the pipeline working."
    write_json(Path("metrics", profile, task, f"{model}.json"), {**metrics, "runs": runs})
