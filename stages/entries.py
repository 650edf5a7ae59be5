"""What the training stages share: a row's entry in the params, and its training from checkpoint to folder."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from pathlib import Path
from types import ModuleType
from typing import Any

from stages.declared import checkpoint_folder
from stages.project import PARAMS, checked, models, params
from tropeline.core.errors import TropelineError
from tropeline.core.files import publishing, sha256
from tropeline.core.progress import console
from tropeline.core.tables import Split
from tropeline.hardware import describe_hardware
from tropeline.training.checkpoints import resuming
from tropeline.training.model import Trained, find_model


@dataclass(frozen=True)
class Entry:
    task: str
    name: str
    written: Mapping[str, Any]  # for the active profile
    module: ModuleType
    config: Any
    options: Any  # what the entry tells the stage, not the model

    @contextmanager
    def publishing(self) -> Iterator[Path]:
        """Yields the draft of the model's folder. Training within the block goes on after a kill."""
        checkpoints = checkpoint_folder(f"train_{self.task}@{self.name}", describe_hardware())
        with resuming(checkpoints), publishing(models(self.task, self.name)) as out:
            yield out

    def train(self, splits: Mapping[Split, Any], seed: int) -> Trained[Any]:
        started = time.monotonic()
        trained: Trained[Any] = self.module.train(splits["train"], splits["validation"], self.config, seed)
        console.print(f"Trained {self.name} with seed {seed} in {time.monotonic() - started:.0f} s.")
        return trained

    def record(self, sizes: Mapping[Split, int], inputs: list[Path]) -> dict[str, Any]:
        return {
            "settings": self.written,
            "seed": params()["seed"],
            "sizes": sizes,
            "inputs": {path.name: f"sha256:{sha256(path)}" for path in inputs},
            "hardware": describe_hardware(),
        }


def entry(name: str, package: ModuleType, options: type) -> Entry:
    """`package` holds a task's models. Settings that are fields of `options` are the stage's."""
    task = package.__name__.split(".")[1]
    where = f"train_{task}.{name}"
    row = _read(where)
    try:
        module = find_model(package, row.get("model", ""))
    except TropelineError as error:
        raise TropelineError(f"{PARAMS}: {where}.model: {error}") from None
    shared = f"models.{task}.{row['model']}"
    written = {"model": row["model"]} | _overlaid(_read(shared), row)
    settings = {key: value for key, value in written.items() if key != "model"}
    own = {key: settings.pop(key) for key in options.__annotations__ if key in settings}

    def place(path: Sequence[str | int]) -> str:
        """Where a faulty setting was written."""
        return where if _holds(row, path) else shared

    return Entry(
        task, name, written, module, checked(module.Config, settings, place), checked(options, own, place)
    )


def _read(where: str) -> dict[str, Any]:
    if not _holds(params(), where.split(".")):
        raise TropelineError(f"{PARAMS}: {where}: it is missing. A model without settings has `{{}}`.")
    written = checked(dict[str, Any], reduce(getitem, where.split("."), params()), where)
    return dict(_for_profile(written, where))


def _holds(settings: Any, path: Sequence[str | int]) -> bool:
    if not path or not isinstance(settings, dict):
        return True
    return path[0] in settings and _holds(settings[path[0]], path[1:])


def _overlaid(base: Any, changes: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: _overlaid(base.get(key), value) for key, value in changes.items()}


def _for_profile(value: Any, where: str) -> Any:
    """Any value may be given by profile, as in `filters: {sample: 16, cpu: 128, paper: 1024}`."""
    if not isinstance(value, dict):
        return value
    if not value.keys() & params()["profiles"].keys():
        return {key: _for_profile(inner, f"{where}.{key}") for key, inner in value.items()}
    if (profile := params()["profile"]) not in value:
        raise TropelineError(f"{PARAMS}: {where}: it has no value for the profile {profile}.")
    return _for_profile(value[profile], where)
