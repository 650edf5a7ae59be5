"""Which of the task's tropes each film of a cleaned corpus has."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from tropeline.core.errors import TropelineError
from tropeline.core.files import read_json
from tropeline.core.tables import read_table


@dataclass(frozen=True)
class Labels:
    films: pd.DataFrame  # by id
    tropes: pd.DataFrame  # by name
    table: pd.DataFrame  # films x tropes, of booleans

    @classmethod
    def read(cls, corpus: Path) -> "Labels":
        films = read_table(corpus / "films.parquet").set_index("id")
        tropes = read_table(corpus / "tropes.parquet").set_index("name")
        names = tropes.index.tolist()
        rows = [[name in own for name in names] for own in map(set, films["tropes"])]
        return cls(films, tropes, pd.DataFrame(rows, films.index, tropes.index, dtype=bool))

    def of(self, split: str) -> pd.DataFrame:
        return self.table[self.films["split"] == split]

    def check_scores(self, folder: Path) -> None:
        """Refuses a model whose test scores are not of these films and tropes, in this order."""
        rows, test = read_table(folder / "scores.parquet", ["film", "split", "labels"]), self.of("test")
        rows = rows[rows["split"] == "test"]
        if (
            read_json(folder / "config.json").get("tropes") != test.columns.tolist()
            or rows["film"].tolist() != test.index.tolist()
            or not np.array_equal(rows["labels"].tolist(), test)
        ):
            raise TropelineError(f"{folder} was trained on another corpus. Use a model of this one.")
