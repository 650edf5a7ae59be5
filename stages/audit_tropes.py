"""Checks a `best` row's saved detector on the test films: its probabilities, its evidence and new tropes."""

from pathlib import Path

from stages.project import PARAMS, checked, data, models, params, run
from stages.results import metrics_file, write_metrics
from tropeline.core.errors import TropelineError
from tropeline.core.files import write_whole
from tropeline.core.tables import stream_table
from tropeline.evaluation import audit
from tropeline.evaluation.decisions import decide, read_scored
from tropeline.features.encoder import Encoder
from tropeline.features.store import Store
from tropeline.text.tables import read_stories
from tropeline.training.model import opening
from tropeline.tropes.card import Card
from tropeline.tropes.labels import Labels
from tropeline.tropes.stack import Stack


def settings() -> None:
    for row in checked(list[str], params().get("audit_tropes"), "audit_tropes"):
        if params()["train_tropes"].get(row, {}).get("model") != "best":
            raise TropelineError(
                f"{PARAMS}: audit_tropes: {row} is no row of train_tropes with `model: best`."
            )


def main(row: str) -> None:
    folder, corpus, seed = models("tropes", row), data("clean_tropes"), params()["seed"]
    with opening(folder) as saved:
        stack, card = (
            Stack.from_weights(saved.vocabulary, saved.weights),
            Card.from_json(saved.config["card"]),
        )
    test, films = read_scored(folder)[seed].test, Labels.read(corpus).of("test").index
    stored, found = Store(data("sentence_features"), "sentences"), dict(read_stories(corpus))
    stories, sentences = [found[film] for film in films], [stored[film] for film in films]
    definitions = (
        f"{trope['name']}: {trope['definition']}" for trope in stream_table(corpus / "tropes.parquet")
    )
    described = Encoder.from_pretrained(**saved.run["encoder"]).encode(definitions)

    bins = audit.reliability(test.labels, card.calibration(test.scores))
    metrics = {
        "calibration_error": audit.calibration_error(bins),
        "reliability": bins.to_dict("records"),
        "evidence": audit.faithfulness(stack, stories, sentences, decide(test.scores, card.threshold), seed),
        "by_length": audit.by_length(test, card.threshold, stories),
        "unseen_tropes": audit.unseen_tropes(stack.space, described, sentences, test.labels),
    }
    plot = Path("plots", params()["profile"], "audit", row, "reliability.csv")
    write_whole(plot, bins.to_csv(index=False).encode())
    write_metrics(metrics_file("audit", row), metrics, folder)


if __name__ == "__main__":
    run(main)
