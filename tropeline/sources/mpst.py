"""Synopses in a CSV file laid out as MPST's, with optional columns `year` and `page`."""

import re
from pathlib import Path
from typing import NamedTuple

from tropeline.core.errors import TropelineError
from tropeline.sources.sheets import listed, read_sheet

REQUIRED = ("imdb_id", "title", "plot_synopsis")
COLUMNS = (*REQUIRED, "year", "page")


class Synopsis(NamedTuple):
    id: str
    title: str
    text: str
    year: int | None = None
    page: str = ""  # on TVTropes


def read_synopses(path: Path) -> list[Synopsis]:
    """Every film of the file, once."""
    advice = f"It needs a header that names {', '.join(REQUIRED)}."
    if not path.is_file():
        raise TropelineError(f"There is no file {path}.")
    sheet = read_sheet(path, ["plot_synopsis"], advice)
    columns = [sheet.column([name]) for name in COLUMNS]
    if None in columns[: len(REQUIRED)]:
        raise TropelineError(f"{path} has the columns {listed(sheet.header)}. {advice}")

    synopses: dict[str, Synopsis] = {}
    for row in sheet.rows():
        cells = (None if at is None else row.cells[at] for at in columns)
        place = f"{path}, {row.place}"
        synopsis = _synopsis(["" if cell is None else str(cell).strip() for cell in cells], place)
        if synopses.setdefault(synopsis.id, synopsis) != synopsis:
            raise TropelineError(f"{place}: an earlier row has the id {synopsis.id} too. Keep one.")
    if not synopses:
        raise TropelineError(f"{path} has a header and no films.")
    return list(synopses.values())


def _synopsis(cells: list[str], place: str) -> Synopsis:
    id, title, text, year, page = cells
    title = " ".join(title.split())
    if not id or not title:
        raise TropelineError(f"{place}: every film needs an imdb_id and a title. Any unique id will do.")
    if dated := re.fullmatch(r"(.+?) ?\((\d{4})\)", title):
        title, year = dated[1], year or dated[2]
    if year and not re.fullmatch(r"\d{4}(\.0+)?", year):
        raise TropelineError(f"{place}: the year is {year!r}. Write four digits, or leave it empty.")
    return Synopsis(id, title, re.sub(r"\r\n?", "\n", text), int(year[:4]) if year else None, page)
