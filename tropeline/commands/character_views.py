"""What `tropeline characters` prints, in each format."""

from typing import Any

from rich.console import RenderableType
from rich.table import Column, Table

from tropeline.characters.found import Found
from tropeline.commands.options import Format
from tropeline.commands.printing import printable
from tropeline.commands.views import Csv, JsonLines, Page, Terminal, View
from tropeline.report.stories import cast_article


def casts(form: Format, to_file: bool) -> View[Found]:
    views: dict[Format, View[Found]] = {
        Format.TABLE: Terminal(_table, to_file),
        Format.JSON: JsonLines(_record),
        Format.CSV: Csv(("character", "mentions", "appears_with"), _rows),
        Format.HTML: Page(cast_article),
    }
    return views[form]


def _record(found: Found) -> dict[str, Any]:
    return {
        "characters": [
            {
                "name": one.name,
                "mentions": [{**at._asdict(), "text": found.text[at.start : at.end]} for at in one.mentions],
            }
            for one in found.cast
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


def _rows(found: Found) -> list[dict[str, Any]]:
    company: list[list[str]] = [[] for _ in found.cast]
    for (one, other), sentences in sorted(found.edges.items(), key=lambda edge: -len(edge[1])):
        if one != other:
            company[one].append(f"{found.cast[other].name} ({len(sentences)})")
            company[other].append(f"{found.cast[one].name} ({len(sentences)})")
    ranked = sorted(zip(found.cast, company, strict=True), key=lambda row: -len(row[0].mentions))
    return [
        {"character": one.name, "mentions": len(one.mentions), "appears_with": ", ".join(others)}
        for one, others in ranked
    ]


def _table(id: str, found: Found) -> RenderableType:
    if not found.cast:
        return f"{printable(id)}: no characters"
    table = Table(
        Column("Character", overflow="fold"),
        Column("Mentions", justify="right"),
        Column("Appears with (sentences)", overflow="fold"),
        title=printable(id),
    )
    for row in _rows(found):
        table.add_row(*(printable(str(cell)) for cell in row.values()))
    return table
