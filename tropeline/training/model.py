"""What training gives, how it is saved, and how a model's file is found by name.

A model is one module in its task's `models` package, with a settings dataclass `Config` and a function
`train(training, validation, config, seed) -> Trained`. It is never shown the test split.
"""

import importlib
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, TypeVar

import numpy as np
import pyarrow as pa
from safetensors.numpy import save

from tropeline.core.errors import TropelineError
from tropeline.core.files import write_json
from tropeline.core.tables import write_table
from tropeline.training.history import HISTORY, Epoch

FORMAT_VERSION = 1
Data = TypeVar("Data")


@dataclass(frozen=True)
class Trained(Generic[Data]):
    predict: Callable[[Data], np.ndarray]
    weights: Mapping[str, np.ndarray] = field(default_factory=dict)
    vocabulary: Sequence[str] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)  # what it was built on, and what it chose
    history: Sequence[Epoch] = ()
    explain: Callable[[Data], Mapping[str, pa.Table]] | None = None  # tables for the report, by their names

    def save(self, folder: Path, run: Mapping[str, Any], **config: Any) -> None:
        """`run` says how the model was made, and `config` holds what else it takes to use it."""
        parameters = sum(array.size for array in self.weights.values())
        run = {**run, "parameters": parameters, **self.facts}
        config = {"format_version": FORMAT_VERSION, "run": run, **config}
        write_json(folder / "config.json", config)
        write_json(folder / "vocabulary.json", list(self.vocabulary))
        weights = {name: np.ascontiguousarray(array) for name, array in self.weights.items()}
        (folder / "model.safetensors").write_bytes(save(weights))
        write_table(folder / "history.parquet", (epoch._asdict() for epoch in self.history), HISTORY)


def find_model(package: ModuleType, name: str) -> ModuleType:
    known = [module.name for module in pkgutil.iter_modules(package.__path__)]
    if name not in known:
        raise TropelineError(f"{package.__name__} has no model {name!r}. It has {', '.join(known)}.")
    return importlib.import_module(f"{package.__name__}.{name}")
