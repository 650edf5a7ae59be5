"""`tropeline characters`: each story's cast, and who appears with whom."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.table import Column, Table

from tropeline.characters.backends import Backend, Coref, load_resolver
from tropeline.commands.printing import Format, show
from tropeline.core.errors import TropelineError
from tropeline.text.story import Span

if TYPE_CHECKING:
    from tropeline.characters.finding import Found
    from tropeline.sources.documents import Document


def characters(
    files: Annotated[
        list[Path],
        typer.Argument(
            exists=True, dir_okay=False, help="Text files, or tables: CSV, JSON Lines, Parquet, xlsx."
        ),
    ],
    output: Annotated[Format, typer.Option("--format", help="json prints an object a line.")] = Format.TABLE,
    text_column: Annotated[str | None, typer.Option(help="A table's column of text.")] = None,
    id_column: Annotated[str | None, typer.Option(help="A table's column of ids.")] = None,
    backend: Annotated[
        Backend, typer.Option(help="names follows no pronouns, and needs no model.")
    ] = "builtin",
    python: Annotated[
        str | None, typer.Option(help="The Python 3.7 that runs --backend neuralcoref.")
    ] = None,
) -> None:
    """Lists each story's characters, and who appears with whom."""
    from tropeline.characters.finding import find_characters
    from tropeline.sources.documents import read_documents

    if backend == "neuralcoref" and not python:
        raise TropelineError("--backend neuralcoref needs --python, the path of a Python 3.7 that has it.")
    documents = [document for file in files for document in read_documents(file, text_column, id_column)]
    results = find_characters(
        (document.text for document in documents), load_resolver(Coref(backend, python))
    )
    for document, found in zip(documents, results, strict=True):
        if output == Format.JSON:
            print(json.dumps(_record(document, found)), flush=True)
        else:
            show(_table(document, found) if found.cast else f"{document.id}: no characters")


def _record(document: "Document", found: "Found") -> dict[str, Any]:
    def mention(span: Span) -> dict[str, Any]:
        return {**span._asdict(), "text": document.text[span.start : span.end]}

    return {
        "id": document.id,
        "characters": [
            {"name": one.name, "mentions": list(map(mention, one.mentions))} for one in found.cast
        ],
        "relations": [
            {
                "characters": [one, other],
                "names": [found.cast[one].name, found.cast[other].name],
                "sentences": [found.sentences[number]._asdict() for number in sentences],
            }
            for (one, other), sentences in found.edges.items()
            if one != other
        ],
    }


def _table(document: "Document", found: "Found") -> Table:
    company: list[list[str]] = [[] for _ in found.cast]
    for (one, other), sentences in sorted(found.edges.items(), key=lambda edge: -len(edge[1])):
        if one != other:
            company[one].append(f"{found.cast[other].name} ({len(sentences)})")
            company[other].append(f"{found.cast[one].name} ({len(sentences)})")
    table = Table(
        Column("Character", overflow="fold"),
        Column("Mentions", justify="right"),
        Column("Appears with (sentences)", overflow="fold"),
        title=document.id,
    )
    for character, others in sorted(
        zip(found.cast, company, strict=True), key=lambda row: -len(row[0].mentions)
    ):
        table.add_row(character.name, str(len(character.mentions)), ", ".join(others))
    return table
