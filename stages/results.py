"""What the evaluation stages share: their settings, and where a model's results go."""

from pathlib import Path
from typing import Any

import pandas as pd

from stages.project import models, params, section
from tropeline.core.files import read_json, write_json, write_whole
from tropeline.core.tables import read_table
from tropeline.evaluation.bootstrap import Bootstrap

SAMPLE_NOTE = "On a model-written, model-labelled corpus: this only shows the pipeline working."


def settings() -> Bootstrap:
    return section("evaluate", Bootstrap)


def note(task: str = "tropes") -> str | None:
    """A warning on the sample's results, unless a user's own data has taken its place."""
    stage = params()["profiles"][params()["profile"]].get(
        "crawl_gutenberg" if task == "order" else "crawl_tropes", {}
    )
    is_own = stage.get("source") == "file" or stage.get("folder")
    return SAMPLE_NOTE if params()["profile"] == "sample" and not is_own else None


def metrics_file(task: str, row: str) -> Path:
    return Path("metrics", params()["profile"], task, f"{row}.json")


def write_metrics(path: Path, metrics: dict[str, Any], folder: Path, **facts: Any) -> None:
    """`folder` is that of the model whose scores were judged."""
    profile, warning = params()["profile"], note(path.parent.name)
    facts |= {"note": warning} if warning else {}
    # `dvc metrics` leaves lists out of its tables, so the run's record does not crowd out the figures.
    runs = [{"profile": profile, **read_json(folder / "config.json")["run"], **facts}]
    write_json(path, {**metrics, "runs": runs})


def write_results(task: str, model: str, metrics: dict[str, Any], **curves: pd.DataFrame) -> None:
    folder, profile = models(task, model), params()["profile"]
    curves["training"] = read_table(folder / "history.parquet").round(4)
    for name, curve in curves.items():
        write_whole(Path("plots", profile, task, model, f"{name}.csv"), curve.to_csv(index=False).encode())
    write_metrics(metrics_file(task, model), metrics, folder)
