"""Trains one trope model, and scores the validation and test films with it."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa

import tropeline.tropes.models
from stages.entries import Entry, entry
from stages.project import INPUTS, data, params, run
from tropeline.core.settings import Count, Settings
from tropeline.core.tables import HELD_OUT, Split, write_table
from tropeline.evaluation.cards import make_card
from tropeline.evaluation.decisions import Scored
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


def read_splits() -> dict[Split, Films]:
    features = Features.read(
        *(data(f"{kind}_features") for kind in ("word", "sentence", "paragraph", "graph"))
    )
    return read_films(data("clean_tropes"), features, INPUTS / "glossary.toml")


def predictions(trained: Trained[Films], splits: dict[Split, Films]) -> dict[Split, np.ndarray]:
    return {split: trained.predict(splits[split]).astype(np.float32) for split in HELD_OUT}


def rows(scores: dict[Split, np.ndarray], splits: dict[Split, Films], seed: int) -> Iterator[dict[str, Any]]:
    for split, table in scores.items():
        for film, labels, row in zip(splits[split].ids, splits[split].labels, table, strict=True):
            yield {"film": film, "split": split, "labels": labels, "scores": row.tolist(), "seed": seed}


def main(name: str) -> None:
    model, seed = entry(name, tropeline.tropes.models, Options), params()["seed"]
    splits, corpus = read_splits(), data("clean_tropes")
    sizes = {split: len(films.ids) for split, films in splits.items()}
    record = model.record(sizes, [corpus / "films.parquet", corpus / "stories.parquet"])

    with model.publishing() as out:
        trained = model.train(splits, seed)
        scores = predictions(trained, splits)
        card = make_card(splits["train"], Scored(splits["validation"].labels, scores["validation"]))
        trained.save(out, record, tropes=splits["train"].tropes, card=asdict(card))
        write_table(out / "scores.parquet", rows(scores, splits, seed), SCORES)
        for key, table in (trained.explain(splits["test"]) if trained.explain else {}).items():
            write_table(out / f"{key}.parquet", table.to_pylist(), table.schema)
        if others := range(seed + 1, seed + model.options.seeds):
            runs = (rows(predictions(model.train(splits, other), splits), splits, other) for other in others)
            write_table(out / "other_seeds.parquet", chain.from_iterable(runs), OTHER_SEEDS)


if __name__ == "__main__":
    run(main)
