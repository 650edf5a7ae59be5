"""Trains one order model, and scores the validation and test pairs with it."""

import pandas as pd
import pyarrow as pa

import tropeline.order.models
from stages.entries import Entry, entry
from stages.project import data, models, params, run
from tropeline.core.files import publishing, read_json
from tropeline.core.tables import HELD_OUT, write_table
from tropeline.features.store import Store
from tropeline.order.dataset import read_pairs

SCORES = pa.schema(
    {
        "pair": pa.int32(),
        "author": pa.string(),
        "split": pa.string(),
        "in_order": pa.bool_(),
        "probability": pa.float32(),
    }
)


def settings() -> list[Entry]:
    return [entry("train_order", name, tropeline.order.models) for name in params()["train_order"]]


def main(name: str) -> None:
    model = entry("train_order", name, tropeline.order.models)
    table, features = data("pairs") / "pairs.parquet", data("pair_features")
    splits = read_pairs(table, Store(features, "pairs"), read_json(features / "made_with.json"))
    trained = model.train(splits)

    rows = pd.concat(
        splits[split].rows.assign(probability=trained.predict(splits[split])) for split in HELD_OUT
    )
    with publishing(models("order", name)) as out:
        trained.save(out, model.record({split: len(pairs.rows) for split, pairs in splits.items()}, [table]))
        write_table(out / "scores.parquet", rows, SCORES)


if __name__ == "__main__":
    run(main)
