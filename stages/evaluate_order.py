"""Turns one order model's scores into metrics and curves."""

from stages.project import params, run
from stages.results import held_out_scores, settings, write_results
from tropeline.evaluation.order import evaluate


def main(model: str) -> None:
    validation, test = held_out_scores("order", model)
    write_results("order", model, evaluate(validation, test, settings(), params()["seed"]))


if __name__ == "__main__":
    run(main)
