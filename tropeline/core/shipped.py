"""Where the models that come with the package are."""

from os import PathLike
from pathlib import Path


def model_folder(task: str, chosen: str | PathLike[str] | None = None) -> Path:
    """The chosen folder, or else that of the task's shipped model."""
    return Path(chosen) if chosen else Path(__file__).parents[1] / task / "weights"
