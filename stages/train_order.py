"""Trains one order model, and scores the validation and test pairs with it."""

from dataclasses import dataclass

import pandas as pd
import pyarrow as pa

import tropeline.order.models
from stages.entries import Entry, entry
from stages.project import data, params, run
from tropeline.core.files import read_json
from tropeline.core.settings import Settings
from tropeline.core.tables import HELD_OUT, read_table, write_table
from tropeline.features.store import Store
from tropeline.order.dataset import Splitting, read_pairs

SCORES = pa.schema(
    {
        "pair": pa.int32(),
        "author": pa.string(),
        "split": pa.string(),
        "in_order": pa.bool_(),
        "probability": pa.float32(),
    }
)


@dataclass(frozen=True)
class Options(Settings):
    split: Splitting = "author"


def settings() -> list[Entry]:
    return [entry(name, tropeline.order.models, Options) for name in params()["train_order"]]


def main(name: str) -> None:
    model, seed = entry(name, tropeline.order.models, Options), params()["seed"]
    table, features = data("pairs") / "pairs.parquet", data("pair_features")
    made_with = read_json(features / "made_with.json")
    runs = read_table(data("runs") / "runs.parquet")
    splits = read_pairs(table, Store(features, "pairs"), made_with, model.options.split, seed, runs)

    with model.publishing() as out:
        trained = model.train(splits, seed)
        trained.save(out, model.record({split: len(pairs.rows) for split, pairs in splits.items()}, [table]))
        rows = (splits[split].rows.assign(probability=trained.predict(splits[split])) for split in HELD_OUT)
        write_table(out / "scores.parquet", pd.concat(rows), SCORES)
        if trained.explain:
            validation, test = (trained.explain(splits[split]) for split in HELD_OUT)
            for key, own in validation.items():
                write_table(out / f"{key}.parquet", own.to_pylist() + test[key].to_pylist(), own.schema)


if __name__ == "__main__":
    run(main)
