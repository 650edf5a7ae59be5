"""Turns one order model's scores into metrics and curves."""

from stages.project import models, params, run
from stages.results import settings, write_results
from tropeline.evaluation.order import evaluate
from tropeline.evaluation.scores import read_scores


def main(model: str) -> None:
    write_results("order", model, evaluate(read_scores(models("order", model)), settings(), params()["seed"]))


if __name__ == "__main__":
    run(main)
