"""Reads the scores in a model's folder."""

from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import pandas as pd

from tropeline.core.files import read_json
from tropeline.core.tables import HELD_OUT, read_table

T = TypeVar("T")


class HeldOut(NamedTuple, Generic[T]):
    validation: T
    test: T


def read_scores(folder: Path) -> dict[int, HeldOut[pd.DataFrame]]:
    """By seed, the first seed first."""
    tables = {read_json(folder / "config.json")["run"]["seed"]: read_table(folder / "scores.parquet")}
    if (path := folder / "other_seeds.parquet").exists():
        others = read_table(path)
        tables |= {seed: others[others["seed"] == seed] for seed in others["seed"].unique().tolist()}
    return {
        seed: HeldOut(*(rows[rows["split"] == split] for split in HELD_OUT)) for seed, rows in tables.items()
    }
