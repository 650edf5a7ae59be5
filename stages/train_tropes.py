"""Trains one trope model, and scores the validation and test films with it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

import tropeline.tropes.models
from stages.entries import Entry, entry
from stages.project import data, params, run
from tropeline.core.settings import Count, Settings
from tropeline.core.tables import HELD_OUT, Split, write_table
from tropeline.training.model import Trained
from tropeline.tropes.dataset import Features, Films, read_films

SCORES = pa.schema(
    {
        "film": pa.string(),
        "split": pa.string(),
        "labels": pa.list_(pa.bool_()),  # these two follow the order of `tropes` in config.json
        "scores": pa.list_(pa.float32()),
    }
)
OTHER_SEEDS = SCORES.append(pa.field("seed", pa.int64()))


@dataclass(frozen=True)
class Options(Settings):
    seeds: Count = 1  # further seeds leave their scores, and no weights


def settings() -> list[Entry]:
    return [entry(name, tropeline.tropes.models, Options) for name in params()["train_tropes"]]


def scores(trained: Trained[Films], splits: dict[Split, Films], seed: int) -> Iterator[dict[str, Any]]:
    for split in HELD_OUT:
        films = splits[split]
        for film, labels, row in zip(films.ids, films.labels, trained.predict(films), strict=True):
            yield {"film": film, "split": split, "labels": labels, "scores": row.tolist(), "seed": seed}


def main(name: str) -> None:
    model, corpus, seed = (
        entry(name, tropeline.tropes.models, Options),
        data("clean_tropes"),
        params()["seed"],
    )
    features = Features.read(
        *(data(f"{kind}_features") for kind in ("word", "sentence", "paragraph", "graph"))
    )
    splits = read_films(corpus, features)
    sizes = {split: len(films.ids) for split, films in splits.items()}
    record = model.record(sizes, [corpus / "films.parquet", corpus / "stories.parquet"])

    with model.publishing() as out:
        trained = model.train(splits, seed)
        trained.save(out, record, tropes=splits["train"].tropes)
        write_table(out / "scores.parquet", scores(trained, splits, seed), SCORES)
        for key, table in (trained.explain(splits["test"]) if trained.explain else {}).items():
            write_table(out / f"{key}.parquet", table.to_pylist(), table.schema)
        if others := range(seed + 1, seed + model.options.seeds):
            rows = (row for other in others for row in scores(model.train(splits, other), splits, other))
            write_table(out / "other_seeds.parquet", rows, OTHER_SEEDS)


if __name__ == "__main__":
    run(main)
