"""What an order model is given: one split's pairs of paragraphs, with their frozen vectors."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tropeline.core.tables import SPLITS, Split, read_table
from tropeline.features.store import Store, Vectors


@dataclass(frozen=True)
class Pairs:
    rows: pd.DataFrame  # of the pairs table
    vectors: Vectors  # a row for each of them
    made_with: Mapping[str, Any]  # the encoder

    @property
    def labels(self) -> np.ndarray:
        return self.rows["in_order"].to_numpy()


def read_pairs(table: Path, vectors: Store, made_with: Mapping[str, Any]) -> dict[Split, Pairs]:
    rows = read_table(table)
    return {split: Pairs(rows[rows["split"] == split], vectors[split], made_with) for split in SPLITS}
