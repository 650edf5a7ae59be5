"""What `tropeline order` prints, in each format."""

import json
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from tropeline.commands.options import Format
from tropeline.commands.printing import printable
from tropeline.commands.views import Csv, JsonLines, Page, Terminal, View
from tropeline.order.sequencing import Ordering
from tropeline.report.stories import ordering_article


def orderings(form: Format, to_file: bool) -> View[Any]:
    views: dict[Format, View[Ordering]] = {
        Format.TABLE: Terminal(_text, to_file),
        Format.JSON: JsonLines(_record),
        Format.CSV: Csv(("paragraph", "confidence", "doubtful", "text"), _rows),
        Format.HTML: Page(ordering_article),
    }
    return views[form]


def probabilities(form: Format, to_file: bool) -> View[Any]:
    views: dict[Format, View[float]] = {
        Format.TABLE: Terminal(
            lambda id, chance: f"{printable(id)}: {chance:.0%} that `first` comes first", to_file
        ),
        Format.JSON: LineARow(lambda chance: {"probability": chance}),
        Format.CSV: Csv(("probability",), lambda chance: [{"probability": chance}]),
    }
    return views[form]


class LineARow(JsonLines[float]):
    def unread(self, message: str) -> str:
        return json.dumps({"probability": None, "error": message}) + "\n"


def _record(ordering: Ordering) -> dict[str, Any]:
    joins = [
        {
            "first": one.first,
            "second": one.second,
            "confidence": round(one.confidence, 4),
            "doubtful": one.is_doubtful,
        }
        for one in ordering.joins
    ]
    return {"order": ordering.order, "joins": joins}


def _rows(ordering: Ordering) -> list[dict[str, Any]]:
    """A row has the join that leads to it."""
    joins: list[dict[str, Any]] = [{}, *_record(ordering)["joins"]]
    rows = zip(ordering.order, ordering.paragraphs, joins, strict=True)
    return [{"paragraph": number, "text": text, **join} for number, text, join in rows]


def _text(id: str, ordering: Ordering) -> RenderableType:
    parts = [
        Text(f"{printable(id)}: paragraphs {', '.join(map(str, ordering.order))}, counted from 0\n", "bold")
    ]
    for row in _rows(ordering):
        if row.get("doubtful"):
            parts.append(Text(f"[doubtful join, {row['first']} to {row['second']}]\n", "yellow"))
        parts.append(Text(printable(row["text"]) + "\n"))
    return Text("\n").join(parts)
