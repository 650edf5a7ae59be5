"""Users' tables as people save them: the header may stand below a title, or on a later sheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from tropeline.core.errors import TropelineError
from tropeline.sources.formats import QUOTING, Cells, Row, readings

ROWS_ABOVE_HEADER = 20
USUAL_COLUMNS = ("id", "title", "name", "year", "author", "tags")
LABEL = re.compile(r"[^\n]{0,60}(?<![.!?])")


class Likeness(NamedTuple):
    """How much a row looks like the header, by what counts most."""

    is_labels: bool
    known_names: int
    has_columns: bool
    fit: float  # the share of the next rows that are as wide
    earliness: int


@dataclass(frozen=True)
class Sheet:
    path: Path
    header: Cells
    below: Iterable[Row]
    likeness: Likeness

    def column(self, names: Sequence[str]) -> int | None:
        """The place of the first of `names` that the header has, whatever its case and spacing."""
        cells = _plain(self.header)
        for name in _plain(names):
            if cells.count(name) > 1:
                raise TropelineError(
                    f"{self.path} has {cells.count(name)} columns called {name!r}. Keep one."
                )
            if name in cells:
                return cells.index(name)
        return None

    def rows(self) -> Iterator[Row]:
        """Refuses the table at its first faulty row."""
        for row in self.rows_and_faults():
            if row.fault:
                raise TropelineError(f"{self.path}, {row.place}: {row.fault}")
            yield row

    def rows_and_faults(self) -> Iterator[Row]:
        """Each has the header's width. A header that comes again, as where files were joined, is no row."""
        width, header = len(self.header), _plain(self.header)
        for place, cells, fault in self.below:
            if not is_blank(cells[width:]):
                fault = f"{len(cells)} cells under {width} columns. {QUOTING}"
            if width == 1 or _plain(cells) != header:
                yield Row(place, [*cells[:width], *[None] * (width - len(cells))], fault)


def read_sheet(path: Path, names: Sequence[str], advice: str) -> Sheet:
    """Finds the likeliest header with one of `names`. A workbook's other sheets with that header follow."""
    first_rows, sheets = list[Cells](), list[Sheet]()
    for reading in readings(path):
        rows = (row for row in reading if row.fault or not is_blank(row.cells))
        top = list(islice(rows, ROWS_ABOVE_HEADER))
        first_rows += [row.cells for row in top[:1]]
        if places := [at for at, row in enumerate(top) if set(_plain(row.cells)) & set(_plain(names))]:
            likeness = max(_likeness(top, at, names) for at in places)
            at = -likeness.earliness
            sheets.append(Sheet(path, top[at].cells, chain(top[at + 1 :], rows), likeness))
    if not first_rows:
        raise TropelineError(f"{path} is empty. {advice}")
    if not sheets:
        raise TropelineError(
            f"{path} has no column called {' or '.join(map(repr, names))}. "
            f"Its first row has {listed(max(first_rows, key=len))}. {advice}"
        )
    best = max(sheets, key=lambda sheet: sheet.likeness)
    if path.suffix.lower() != ".xlsx":
        return best
    alike = [sheet.below for sheet in sheets if _plain(sheet.header) == _plain(best.header)]
    return replace(best, below=chain(*alike))


def _likeness(rows: Sequence[Row], at: int, names: Sequence[str]) -> Likeness:
    cells, below = rows[at].cells, rows[at + 1 :]
    return Likeness(
        all(LABEL.fullmatch(str(cell).strip()) for cell in cells),
        len(set(_plain(cells)) & {*_plain(names), *USUAL_COLUMNS}),
        not is_blank(cells[1:]),
        round(sum(len(row.cells) == len(cells) for row in below) / max(1, len(below)), 1),
        -at,
    )


def listed(header: Cells) -> str:
    return ", ".join(repr(str(cell)[:30]) for cell in header[:12])


def is_blank(cells: Cells) -> bool:
    return all(cell is None or not str(cell).strip() for cell in cells)


def _plain(cells: Cells) -> list[str]:
    return ["_".join(re.findall(r"[^\W_]+", str(cell)[:100].lower())) for cell in cells]
