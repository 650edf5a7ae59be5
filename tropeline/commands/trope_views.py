"""What `tropeline detect` prints, in each format."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from tropeline.commands.options import Format
from tropeline.commands.printing import printable, rendered
from tropeline.commands.views import Csv, JsonLines, Page, Terminal, View
from tropeline.report.stories import detection_article, search_article
from tropeline.tropes.answers import Detection, Evidence, Match, Search, Trope

DIGITS = 6
RUNNERS_UP = 3  # shown where no trope is predicted
STORIES_A_RANKING = 20
TROPE_COLUMNS = ("trope", "probability", "predicted", "category", "base_rate", "precision", "meaning")
EVIDENCE_COLUMNS = ("evidence", "characters")


def detections(form: Format, to_file: bool, every: bool) -> View[Any]:
    def listed(detection: Detection) -> list[Trope]:
        return detection.ranking if every else detection.tropes

    def record(detection: Detection) -> dict[str, Any]:
        note = {"note": detection.note} if detection.note else {}
        return {"tropes": list(map(_record, listed(detection))), "too_short": detection.too_short, **note}

    def rows(detection: Detection) -> Iterable[dict[str, Any]]:
        return [row | {"note": detection.note} for row in list(map(_row, listed(detection))) or [{}]]

    views: dict[Format, View[Detection]] = {
        Format.TABLE: Terminal(lambda id, detection: _trope_table(id, detection, listed(detection)), to_file),
        Format.JSON: JsonLines(record),
        Format.CSV: Csv((*TROPE_COLUMNS, *EVIDENCE_COLUMNS, "note"), rows),
        Format.HTML: Page(
            lambda id, one: detection_article(id, one, listed(one) or one.ranking[:RUNNERS_UP])
        ),
    }
    return views[form]


def searches(form: Format, to_file: bool) -> View[Any]:
    views: dict[Format, View[Search]] = {
        Format.TABLE: Ranking(to_file),
        Format.JSON: JsonLines(lambda search: {"tropes": list(map(_record, search.tropes))}),
        Format.CSV: Csv(("trope", "score", *EVIDENCE_COLUMNS), lambda search: map(_row, search.tropes)),
        Format.HTML: Page(search_article),
    }
    return views[form]


class Ranking(View[Search]):
    """The stories that match each trope best, with their passages. It is known only at the end."""

    resumes = False

    def __init__(self, to_file: bool) -> None:
        self.to_file, self.stories = to_file, 0
        self.best: defaultdict[str, list[tuple[str, Match]]] = defaultdict(list)

    def story(self, id: str, result: Search) -> str:
        self.stories += 1
        for match in result.tropes:
            kept = self.best[printable(f"{match.name}: {match.meaning}")]
            kept[:] = heapq.nlargest(STORIES_A_RANKING, [*kept, (id, match)], key=lambda row: row[1].score)
        return ""

    def foot(self) -> str:
        note = "Scores rank the stories, and are no probabilities."
        if self.stories > STORIES_A_RANKING:
            note += f" These are the best of {self.stories:,}; --format csv has them all."
        tables = []
        for title, best in self.best.items():
            tables.append(_table(title, note, ("Story", 1), ("Score", 0), ("Passages, the best first", 3)))
            for id, match in best:
                tables[-1].add_row(printable(id), f"{match.score:.2f}", _quoted(match.evidence))
        return rendered(Group(*tables), self.to_file)


def _record(trope: Trope | Match) -> dict[str, Any]:
    def rounded(fields: Iterable[tuple[str, Any]]) -> dict[str, Any]:
        return {name: round(value, DIGITS) if isinstance(value, float) else value for name, value in fields}

    return asdict(trope, dict_factory=rounded)


def _row(trope: Trope | Match) -> dict[str, Any]:
    return _record(trope) | {
        "trope": trope.name,
        "evidence": "\n".join(" ".join(one.text.split()) for one in trope.evidence),
        "characters": "; ".join(dict.fromkeys(name for one in trope.evidence for name in one.characters)),
    }


def _trope_table(id: str, detection: Detection, tropes: Sequence[Trope]) -> RenderableType:
    if detection.too_short:
        return f"{printable(id)}: {detection.note}"
    title = printable(id) if tropes else f"{printable(id)}: no trope is likely enough. These come closest"
    note = "usual: the share of stories that have the trope. right: of its predictions on validation."
    table = _table(
        title, f"{note}\n{detection.note}".strip(), ("Trope", 2), ("Probability", 0), ("Evidence", 5)
    )
    for trope in tropes or detection.ranking[:RUNNERS_UP]:
        right = "untested" if trope.precision is None else f"{trope.precision:.0%} right"
        table.add_row(
            Text.assemble(
                (printable(trope.name), "bold" * trope.predicted), "\n", (printable(trope.meaning), "dim")
            ),
            Text.assemble(f"{trope.probability:.0%}\n", (f"{trope.base_rate:.0%} usual\n{right}", "dim")),
            _quoted(trope.evidence),
        )
    return table


def _table(title: str, note: str, *columns: tuple[str, int]) -> Table:
    """A column is its heading and its share of the width, or 0 for one of figures."""
    made = (
        Column(name, ratio=share, overflow="fold") if share else Column(name, justify="right", no_wrap=True)
        for name, share in columns
    )
    return Table(*made, title=title, caption=note, box=box.HORIZONTALS, show_lines=True, expand=True)


def _quoted(evidence: Sequence[Evidence]) -> Text:
    lines = (
        Text.assemble(
            f"• {printable(one.text)}",
            (f" [{printable(', '.join(one.characters))}]" * bool(one.characters), "dim"),
        )
        for one in evidence
    )
    return Text("\n").join(lines)
