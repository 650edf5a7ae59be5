"""Trains one trope model, and scores the validation and test films with it."""

import pyarrow as pa

import tropeline.tropes.models
from stages.entries import Entry, entry
from stages.project import data, models, params, run
from tropeline.characters.graph import read_graphs
from tropeline.core.files import publishing, read_json
from tropeline.core.tables import HELD_OUT, write_table
from tropeline.features.bags import Bags
from tropeline.features.store import Store
from tropeline.tropes.dataset import Features, read_films

SCORES = pa.schema(
    {
        "film": pa.string(),
        "split": pa.string(),
        "labels": pa.list_(pa.bool_()),  # these two follow the order of `tropes` in config.json
        "scores": pa.list_(pa.float32()),
    }
)


def settings() -> list[Entry]:
    return [entry("train_tropes", name, tropeline.tropes.models) for name in params()["train_tropes"]]


def main(name: str) -> None:
    model = entry("train_tropes", name, tropeline.tropes.models)
    corpus, graph_features = data("clean_tropes"), data("graph_features")
    features = Features(
        words=Bags(data("word_features")),
        sentences=Store(data("sentence_features"), "sentences"),
        nodes=Store(graph_features, "nodes"),
        edges=Store(graph_features, "edges"),
        graphs=read_graphs(data("graph")),
        made_with=read_json(graph_features / "made_with.json"),
    )
    splits = read_films(corpus, features)
    trained = model.train(splits)

    rows = (
        {"film": film, "split": split, "labels": labels, "scores": scores.tolist()}
        for split in HELD_OUT
        for film, labels, scores in zip(
            splits[split].ids, splits[split].labels, trained.predict(splits[split]), strict=True
        )
    )
    sizes = {split: len(films.ids) for split, films in splits.items()}
    record = model.record(sizes, [corpus / "films.parquet", corpus / "stories.parquet"])
    with publishing(models("tropes", name)) as out:
        trained.save(out, record, tropes=splits["train"].tropes)
        write_table(out / "scores.parquet", rows, SCORES)


if __name__ == "__main__":
    run(main)
