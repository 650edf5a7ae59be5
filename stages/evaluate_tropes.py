"""Turns one trope model's scores into metrics and curves."""

import numpy as np

from stages.project import params, run
from stages.results import held_out_scores, settings, write_results
from tropeline.evaluation.tropes import Scored, evaluate, precision_at_each_recall


def main(model: str) -> None:
    validation, test = (
        Scored(np.stack(rows["labels"].tolist()), np.stack(rows["scores"].tolist()))
        for rows in held_out_scores("tropes", model)
    )
    metrics = evaluate(validation, test, settings(), params()["seed"])
    write_results("tropes", model, metrics, precision_recall=precision_at_each_recall(test))


if __name__ == "__main__":
    run(main)
