"""What an order model is given: one split's pairs of paragraphs, with their frozen vectors."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from tropeline.core.errors import TropelineError
from tropeline.core.tables import SPLITS, Split, read_table
from tropeline.features.store import Store, Vectors

Splitting = Literal["author", "paper"]
PAPER_TEST_SHARE = 0.1
PAPER_VALIDATION_SHARE = 0.05  # ours: the paper has no validation split


@dataclass(frozen=True)
class Pairs:
    rows: pd.DataFrame  # of the pairs table. A pair may be here in both of its orders, or in one
    stored: Vectors  # every split's, on disk; the index of `rows` points into it
    made_with: Mapping[str, Any]  # the encoder
    runs: pd.DataFrame = field(default_factory=pd.DataFrame)  # of the runs table

    @property
    def labels(self) -> np.ndarray:
        return self.rows["in_order"].to_numpy()

    @property
    def texts(self) -> np.ndarray:
        """Rows x 2: the first paragraph and the second."""
        return self.rows[["first", "second"]].to_numpy()

    @property
    def in_order(self) -> pd.DataFrame:
        """A row a pair, with its paragraphs in story order."""
        once = self.rows.drop_duplicates("pair")
        first, second, is_right = once["first"], once["second"], once["in_order"]
        return once.assign(
            first=first.where(is_right, second), second=second.where(is_right, first), in_order=True
        )

    def vectors(self, rows: np.ndarray) -> Vectors:
        return np.take(self.stored, self.rows.index[rows], axis=0)


def read_pairs(
    table: Path,
    vectors: Store,
    made_with: Mapping[str, Any],
    split: Splitting,
    seed: int,
    runs: pd.DataFrame,
) -> dict[Split, Pairs]:
    """`vectors` holds the table's training, validation and test rows, in that order."""
    rows = read_table(table)
    rows = pd.concat([rows[rows["split"] == name] for name in SPLITS], ignore_index=True)
    if split == "paper":
        rows["split"] = paper_split(rows["pair"].to_numpy(), seed)
    return {
        name: Pairs(rows[rows["split"] == name], vectors.vectors, made_with, runs[runs["split"] == name])
        for name in SPLITS
    }


def paper_split(pairs: np.ndarray, seed: int) -> np.ndarray:
    """Each row's split, drawn as by Hosseini et al. (2019): with no regard to the pair's other order."""
    shuffled = np.random.default_rng(seed).permutation(len(pairs))
    test, rest = np.split(shuffled, [round(PAPER_TEST_SHARE * len(pairs))])
    # Validation takes no test row's mirror image out of training, so the leak keeps its size.
    validation = rest[~np.isin(pairs[rest], pairs[test])][: round(PAPER_VALIDATION_SHARE * len(pairs))]
    if not len(validation):
        raise TropelineError(f"{len(pairs)} rows are too few for the paper's split. Choose more books.")
    splits = np.full(len(pairs), "train", dtype=object)
    splits[validation], splits[test] = "validation", "test"
    return splits
