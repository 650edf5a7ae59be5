"""Checkpoints, from which a killed training goes on to the very result of an undisturbed one."""

import json
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from tropeline.core.files import write_whole

SECONDS_BETWEEN = 45

_paths: ContextVar[Iterator[Path] | None] = ContextVar("checkpoints", default=None)


@contextmanager
def resuming(folder: Path) -> Iterator[None]:
    """Each training in the block has a checkpoint in `folder`, which goes when the block has finished.

    Trainings are known by their order, so the folder's name must change with the block's inputs and code.
    """
    for draft in folder.glob(".*.draft"):  # of a checkpoint that a kill cut short
        draft.unlink()
    token = _paths.set(folder / f"{number}.safetensors" for number in count())
    try:
        yield
    finally:
        _paths.reset(token)
    shutil.rmtree(folder, ignore_errors=True)


class Checkpoint:
    """One training's state. Outside `resuming` it keeps nothing."""

    def __init__(self) -> None:
        paths = _paths.get()
        self.path = next(paths) if paths else None
        self._saved = time.monotonic()

    @property
    def is_due(self) -> bool:
        return self.path is not None and time.monotonic() - self._saved >= SECONDS_BETWEEN

    def save(self, arrays: Mapping[str, np.ndarray], facts: Any) -> None:
        if self.path:
            contiguous = {name: np.asarray(array, order="C") for name, array in arrays.items()}
            write_whole(self.path, save(contiguous, {"facts": json.dumps(facts)}))
        self._saved = time.monotonic()

    def load(self) -> tuple[dict[str, np.ndarray], Any] | None:
        """None if there is no checkpoint, or it cannot be read."""
        if self.path is None:
            return None
        try:
            with safe_open(self.path, "numpy") as file:
                names = file.keys()
                return {name: file.get_tensor(name) for name in names}, json.loads(file.metadata()["facts"])
        except (OSError, SafetensorError):
            return None
