"""A row of a table of results: a model's scores, and the metrics made from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Row:
    name: str
    folder: Path  # of the model whose scores it judges
    metrics: Mapping[str, Any]

    @property
    def run(self) -> Mapping[str, Any]:
        run: Mapping[str, Any] = self.metrics["runs"][0]
        return run

    def on_validation(self, measure: str) -> float:
        """The mean over its seeds."""
        if seeds := self.metrics.get("seeds"):
            return float(seeds["validation"][measure]["mean"])
        return float(self.metrics["validation"][measure])

    def summary(self) -> dict[str, Any]:
        encoder = self.run.get("encoder")
        return {
            **{key: value for key, value in self.metrics.items() if key != "runs"},
            "encoder": encoder["name"] if isinstance(encoder, dict) else encoder,
            "examples": self.run.get("examples", self.run["sizes"]["train"]),
            "token_budget": self.run.get("token_budget", self.run["settings"].get("token_budget")),
            **{key: self.run.get(key) for key in ("parameters", "hardware")},
        }


def in_order_of(published: Iterable[str], rows: Iterable[Row]) -> list[Row]:
    """The paper's rows as its table has them, and then our own."""
    places = {name: place for place, name in enumerate(published)}
    return sorted(rows, key=lambda row: places.get(row.name, len(places)))


def best_row(rows: Iterable[Row], measure: str) -> Row | None:
    """Chosen on validation: the best on test would owe some of its lead to the choice."""
    return max(rows, key=lambda row: row.on_validation(measure), default=None)


def rounded(values: Any, digits: int = 2) -> Any:
    """A number or a list of them for JSON, with None for NaN."""
    array = np.asarray(values, dtype=float).round(digits)
    return np.where(np.isnan(array), np.array(None), array).tolist()
