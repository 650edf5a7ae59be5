"""What training gives, how it is saved, and how a model's file is found by name.

A model is one module in its task's `models` package, with a settings dataclass `Config` and a function
`train(training, validation, config, seed) -> Trained`. It is never shown the test split.
"""

import importlib
import pkgutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
from safetensors.numpy import load_file, save

from tropeline.core.errors import TropelineError
from tropeline.core.files import read_json, sha256, write_json
from tropeline.core.tables import write_table
from tropeline.training.history import HISTORY, Epoch

FORMAT_VERSION = 1
PARTS = ("model.safetensors", "vocabulary.json")  # with config.json, all that it takes to use a model
Data = TypeVar("Data")


@dataclass(frozen=True)
class Trained(Generic[Data]):
    predict: Callable[[Data], np.ndarray]
    weights: Mapping[str, np.ndarray] = field(default_factory=dict)
    vocabulary: Sequence[str] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)  # what it was built on, and what it chose
    history: Sequence[Epoch] = ()
    explain: Callable[[Data], Mapping[str, pa.Table]] | None = None  # tables for the report, by their names

    def save(self, folder: Path, run: Mapping[str, Any], **more: Any) -> None:
        """`run` says how the model was made, and `more` is what else it takes to use it."""
        parameters = sum(array.size for array in self.weights.values())
        run = {**run, "parameters": parameters, **self.facts}
        write_json(folder / "vocabulary.json", list(self.vocabulary))
        weights = {name: np.ascontiguousarray(array) for name, array in self.weights.items()}
        (folder / "model.safetensors").write_bytes(save(weights))
        digests = {name: sha256(folder / name) for name in PARTS}
        config = {"format_version": FORMAT_VERSION, "run": run, "digests": digests, **more}
        write_json(folder / "config.json", config)
        write_table(folder / "history.parquet", (epoch._asdict() for epoch in self.history), HISTORY)


class Saved(NamedTuple):
    config: Mapping[str, Any]
    weights: Mapping[str, np.ndarray]
    vocabulary: Sequence[str]

    @property
    def run(self) -> Mapping[str, Any]:
        run: Mapping[str, Any] = self.config["run"]
        return run


@contextmanager
def opening(folder: Path) -> Iterator[Saved]:
    """Yields what `Trained.save` wrote. What the block then finds amiss in it is reported as damage."""
    if not (folder / "config.json").is_file():
        raise TropelineError(
            f"{folder} has no config.json. Name a model's folder, such as models/cpu/tropes/best."
        )
    try:
        config = read_json(folder / "config.json")
        if (version := config["format_version"]) > FORMAT_VERSION:
            raise TropelineError(
                f"{folder} has format {version}, and this release reads up to {FORMAT_VERSION}. "
                "Upgrade Tropeline."
            )
        for name in PARTS:
            if sha256(folder / name) != config["digests"][name]:
                raise ValueError(f"{name} is not the file that training wrote")
        yield Saved(config, load_file(folder / "model.safetensors"), read_json(folder / "vocabulary.json"))
    except (FileNotFoundError, ValueError, LookupError, TypeError, RuntimeError) as error:
        cause = f"config.json lacks {error}" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise TropelineError(f"The model in {folder} is damaged: {cause}. Train or copy it again.") from error


def find_model(package: ModuleType, name: str) -> ModuleType:
    known = [module.name for module in pkgutil.iter_modules(package.__path__)]
    if name not in known:
        raise TropelineError(f"{package.__name__} has no model {name!r}. It has {', '.join(known)}.")
    return importlib.import_module(f"{package.__name__}.{name}")
