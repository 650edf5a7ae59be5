"""What stages share: the params, the active profile's folders, and how a stage runs."""

import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from ruamel.yaml import YAML

from tropeline.core.errors import TropelineError
from tropeline.core.files import write_whole

T = TypeVar("T")
PARAMS = Path("params.yaml")
INPUTS = Path("inputs")
LAST_VALID_PARAMS = Path(".dvc/tmp/valid-params.yaml")


@cache
def params() -> dict[str, Any]:
    """As DVC reads them: in YAML 1.2, where `1e-3` is a number and `no` is a word."""
    return dict(YAML(typ="safe").load(PARAMS))


def data(stage: str) -> Path:
    """The folder that a stage writes its tables to."""
    return Path("data", params()["profile"], stage)


def models(task: str, model: str) -> Path:
    return Path("models", params()["profile"], task, model)


def check_input(path: Path | None, name: str, folder: Path = INPUTS) -> None:
    """Refuses a path that is missing, or outside the folder that DVC watches: edits would go unnoticed."""
    if path is None:
        return
    # DVC follows a link to a file, but not a link to a folder.
    if not (path if path.is_dir() else path.parent).resolve().is_relative_to(folder.resolve()):
        raise TropelineError(f"{PARAMS}: {name}: move {path} into {folder}/, where DVC sees it change.")
    if not path.exists():
        raise TropelineError(f"{PARAMS}: {name}: there is no {path}.")


def checked(kind: type[T], value: Any, name: str | Callable[[Sequence[str | int]], str]) -> T:
    """`value` as a `kind`, or an error that names each param at fault. `name` may vary with the fault."""
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        faults = [
            ".".join(map(str, (name if isinstance(name, str) else name(fault["loc"]), *fault["loc"])))
            + ": "
            + ("no such param" if fault["type"] == "unexpected_keyword_argument" else fault["msg"])
            for fault in error.errors()
        ]
        raise TropelineError(f"{PARAMS}: " + "; ".join(faults)) from None


def section(name: str, kind: type[T]) -> T:
    """The params under `name`, joined with those under the active profile's `name`."""
    profile = params()["profiles"][params()["profile"]]
    shared, own = (checked(dict[str, Any], source.get(name, {}), name) for source in (params(), profile))
    if twice := shared.keys() & own.keys():
        raise TropelineError(f"{PARAMS}: {name}.{min(twice)}: it is set in the profile too. Keep one.")
    return checked(kind, shared | own, name)


def run(main: Callable[..., None]) -> None:
    """Runs a stage once all params have passed their check, and prints a user's error as one line."""
    current = PARAMS.read_bytes()
    if not LAST_VALID_PARAMS.exists() or LAST_VALID_PARAMS.read_bytes() != current:
        # The check imports every stage and model. In a process of its own, it adds nothing to `deps`.
        if subprocess.run([sys.executable, "-m", "stages.check_params"], check=False).returncode:
            sys.exit(1)
        write_whole(LAST_VALID_PARAMS, current)
    try:
        main(*sys.argv[1:])
    except (TropelineError, OSError) as error:
        sys.exit(f"Error: {error}")
