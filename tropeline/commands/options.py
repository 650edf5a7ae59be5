"""The options that `detect`, `characters` and `order` share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tropeline.characters.backends import Backend, Coref
from tropeline.core.errors import TropelineError


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    HTML = "html"


SUFFIXES = {
    ".json": Format.JSON,
    ".jsonl": Format.JSON,
    ".csv": Format.CSV,
    ".html": Format.HTML,
    ".htm": Format.HTML,
}

Files = Annotated[
    list[Path] | None,
    typer.Argument(
        help="Text files, folders or tables (CSV, JSON Lines, Parquet, xlsx). - or none is standard input.",
        show_default=False,
        readable=False,
    ),
]
ChosenFormat = Annotated[
    Format | None,
    typer.Option("--format", help="json is an object a line. By default --output's suffix, or else table."),
]
OutputFile = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="A file to write. An interrupted run goes on where it stopped."),
]
TextColumn = Annotated[str | None, typer.Option(help="A table's column of text.")]
IdColumn = Annotated[str | None, typer.Option(help="A table's column of ids.")]
ModelFolder = Annotated[
    Path | None, typer.Option(help="A trained model's folder, to use in place of the shipped one.")
]
CorefBackend = Annotated[
    Backend | None,
    typer.Option(
        help="Who finds the characters: builtin by default. names is faster, and follows no pronouns."
    ),
]
CorefPython = Annotated[str | None, typer.Option(help="The Python 3.7 that runs --backend neuralcoref.")]


def format_of(chosen: Format | None, output: Path | None) -> Format:
    suffix = output.suffix.lower() if output else ""
    if suffix in (".xlsx", ".xls", ".parquet", ".pdf", ".docx"):
        raise TropelineError(
            f"Tropeline writes no {suffix} files. Give --output a .csv, .jsonl or .html name."
        )
    return chosen or SUFFIXES.get(suffix, Format.TABLE)


def coref_of(backend: Backend | None, python: str | None) -> Coref | None:
    if backend == "neuralcoref" and not python:
        raise TropelineError("--backend neuralcoref needs --python, the path of a Python 3.7 that has it.")
    return Coref(backend, python) if backend else None
