"""Turns one trope model's scores into metrics and curves."""

from stages.project import models, params, run
from stages.results import settings, write_results
from tropeline.evaluation.decisions import read_scored
from tropeline.evaluation.tropes import evaluate, precision_at_each_recall


def main(model: str) -> None:
    runs = read_scored(models("tropes", model))
    curve = precision_at_each_recall(next(iter(runs.values())).test)
    write_results("tropes", model, evaluate(runs, settings(), params()["seed"]), precision_recall=curve)


if __name__ == "__main__":
    run(main)
