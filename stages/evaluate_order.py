"""Turns one order model's scores into metrics and curves."""

from stages.project import models, params, run
from stages.results import settings, write_results
from tropeline.core.tables import read_table
from tropeline.evaluation.order import evaluate
from tropeline.evaluation.runs import evaluate_runs
from tropeline.evaluation.scores import read_scores


def main(model: str) -> None:
    folder, seed = models("order", model), params()["seed"]
    metrics = evaluate(read_scores(folder), settings(), seed)
    if (runs := folder / "runs.parquet").exists():
        metrics["sequences"] = evaluate_runs(read_table(runs), settings(), seed)
    write_results("order", model, metrics)


if __name__ == "__main__":
    run(main)
