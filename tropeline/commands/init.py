"""`tropeline init`: a git and DVC project that runs the pipeline on the installed library."""

import importlib.util
import shutil
import subprocess
from pathlib import Path
from typing import Annotated

import typer

from tropeline.core.errors import TropelineError

LIBRARY = Path(__file__).resolve().parents[1]
# A wheel carries the repository's pipeline. An editable install finds it in the repository itself.
PIPELINE = LIBRARY / "pipeline" if (LIBRARY / "pipeline").is_dir() else LIBRARY.parent
PARTS = [
    ".dvc/.gitignore",
    ".dvc/config",
    ".dvcignore",
    ".gitattributes",
    ".gitignore",
    "dvc.yaml",
    "params.yaml",
    "stages",
    "inputs/glossary.toml",
    "inputs/gutenberg-ids.txt",
    "inputs/sample",
    "inputs/word-vectors/README.md",
]


def init(
    directory: Annotated[Path, typer.Argument(help="A new or empty folder, or a project's clone.")],
) -> None:
    """Make a git and DVC project, ready for `dvc repro`. In a clone of one, link it to this install."""
    if not (shutil.which("git") and importlib.util.find_spec("dvc")):
        raise TropelineError(
            "A project needs git, and Tropeline installed with its extra: tropeline[pipeline]."
        )
    link = directory / "tropeline"
    if not (directory / "stages" / "project.py").exists():
        _create(directory)
    elif link.exists() and not link.is_symlink():
        raise TropelineError(f"{directory} has its own copy of the library, and is ready for `dvc repro`.")
    # dvc.yaml lists library files as dependencies. The link gives them the same paths on every machine.
    link.unlink(missing_ok=True)
    link.symlink_to(LIBRARY, target_is_directory=True)
    typer.echo(f"{directory} is ready. Run `dvc repro` there.")


def _create(directory: Path) -> None:
    if directory.exists() and (directory.is_file() or any(p.name != ".git" for p in directory.iterdir())):
        raise TropelineError(f"{directory} is not an empty folder. Name a new one.")
    for part in PARTS:
        (directory / part).parent.mkdir(parents=True, exist_ok=True)
        if (PIPELINE / part).is_dir():
            shutil.copytree(PIPELINE / part, directory / part, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copyfile(PIPELINE / part, directory / part)
    with (directory / ".gitignore").open("a") as ignored:
        ignored.write("/tropeline\n")
    for command in (["git", "init", "--quiet"], ["git", "add", "--all"]):
        if subprocess.run(command, cwd=directory, check=False).returncode:
            raise TropelineError(f"`{' '.join(command)}` failed in {directory}.")
