"""Judges another row's scores by predicting each film's best-scored tropes, with no threshold."""

from dataclasses import asdict, dataclass

from stages import results
from stages.project import PARAMS, checked, models, params, run
from tropeline.core.errors import TropelineError
from tropeline.core.settings import Count, Settings
from tropeline.evaluation.decisions import read_scored
from tropeline.evaluation.tropes import evaluate


@dataclass(frozen=True)
class Decision(Settings):
    row: str
    top: Count


def settings() -> dict[str, Decision]:
    decisions = checked(dict[str, Decision], params().get("top_tropes"), "top_tropes")
    trained = params()["train_tropes"]
    for name, decision in decisions.items():
        if name in trained:
            raise TropelineError(f"{PARAMS}: top_tropes.{name}: train_tropes has that name too. Rename one.")
        if decision.row not in trained:
            raise TropelineError(
                f"{PARAMS}: top_tropes.{name}.row: train_tropes has no row {decision.row!r}. "
                f"Add it, or remove top_tropes.{name}."
            )
    return decisions


def main(name: str) -> None:
    decision = settings()[name]
    folder = models("tropes", decision.row)
    metrics = evaluate(read_scored(folder), results.settings(), params()["seed"], decision.top)
    results.write_metrics(results.metrics_file("tropes", name), metrics, folder, decides=asdict(decision))


if __name__ == "__main__":
    run(main)
