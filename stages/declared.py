"""What dvc.yaml declares that a stage depends on. The cache and the checkpoints are keyed by it."""

import hashlib
import shutil
from collections.abc import Iterable
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from stages.project import params
from tropeline.core.files import digest_of_files

CHECKPOINTS = Path(".dvc/tmp/checkpoints")


def definitions() -> dict[str, Any]:
    """Of each stage, as written. That of a `foreach` stands for all of its rows."""
    stages = YAML(typ="safe").load(Path("dvc.yaml"))["stages"]
    return {name: stage.get("do", stage) for name, stage in stages.items()}


def declared(stage: str, field: str) -> list[str]:
    """The `deps` or `params` of a stage, such as `coref` or `train_tropes@mulcom`."""
    name, _, row = stage.partition("@")
    values = {"profile": params()["profile"]}
    if row:
        values |= {"key": row, "item.model": params()[name][row]["model"]}
    return [_filled(entry, values.items()) for entry in definitions()[name].get(field, [])]


def checkpoint_folder(stage: str, hardware: str = "") -> Path:
    """One that only a run with the same inputs, code, params and hardware will find."""
    settings = [reduce(getitem, key.split("."), params()) for key in declared(stage, "params")]
    run = repr((digest_of_files(map(Path, declared(stage, "deps"))), settings, hardware))
    folder = Path(CHECKPOINTS, params()["profile"], stage, hashlib.sha256(run.encode()).hexdigest()[:16])
    for other in set(folder.parent.glob("*")) - {folder}:
        shutil.rmtree(other)
    return folder


def _filled(entry: str, values: Iterable[tuple[str, str]]) -> str:
    for name, value in values:
        entry = entry.replace(f"${{{name}}}", value)
    return entry
