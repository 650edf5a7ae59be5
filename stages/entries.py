"""What the training stages share: a model's entry in the params, and the record of a run."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from stages.project import PARAMS, checked, params
from tropeline.core.errors import TropelineError
from tropeline.core.files import sha256
from tropeline.core.tables import Split
from tropeline.hardware import describe_hardware
from tropeline.training.model import Trained, find_model


@dataclass(frozen=True)
class Entry:
    written: Mapping[str, Any]
    module: ModuleType
    config: Any

    def train(self, splits: Mapping[Split, Any]) -> Trained[Any]:
        seed = params()["seed"]
        trained: Trained[Any] = self.module.train(splits["train"], splits["validation"], self.config, seed)
        return trained

    def record(self, sizes: Mapping[Split, int], inputs: list[Path]) -> dict[str, Any]:
        return {
            "settings": self.written,
            "seed": params()["seed"],
            "sizes": sizes,
            "inputs": {path.name: f"sha256:{sha256(path)}" for path in inputs},
            "hardware": describe_hardware(),
        }


def entry(stage: str, name: str, package: ModuleType) -> Entry:
    written = checked(dict[str, Any], params()[stage][name], f"{stage}.{name}")
    settings = dict(written)
    try:
        module = find_model(package, settings.pop("model", ""))
    except TropelineError as error:
        raise TropelineError(f"{PARAMS}: {stage}.{name}.model: {error}") from None
    return Entry(written, module, checked(module.Config, settings, f"{stage}.{name}"))
