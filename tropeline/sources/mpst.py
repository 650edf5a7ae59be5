"""Synopses in a CSV file laid out as MPST's, with optional columns `year` and `page`."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tropeline.core.errors import TropelineError
from tropeline.core.files import decode

REQUIRED = ("imdb_id", "title", "plot_synopsis")
COLUMNS = (*REQUIRED, "year", "page")
HEADER_WITHIN_LINES = 20
MAX_BYTES = 2**30


class Synopsis(NamedTuple):
    id: str
    title: str
    text: str
    year: int | None = None
    page: str = ""  # on TVTropes


def read_synopses(path: Path) -> list[Synopsis]:
    """Every film of the file, once."""
    if not path.is_file():
        raise TropelineError(f"There is no file {path}. It should be a CSV of {', '.join(REQUIRED)}.")
    if (size := path.stat().st_size) > MAX_BYTES:
        raise TropelineError(f"{path} has {size:,} bytes, and the limit is {MAX_BYTES:,}.")
    synopses: dict[str, Synopsis] = {}
    for line, row in _rows(decode(path.read_bytes(), str(path)), path):
        synopsis = _synopsis(row, f"{path}, line {line}")
        if synopses.setdefault(synopsis.id, synopsis) != synopsis:
            raise TropelineError(
                f"{path}, line {line}: an earlier row has the id {synopsis.id} too. Keep one."
            )
    if not synopses:
        raise TropelineError(f"{path} has a header and no films.")
    return list(synopses.values())


def _synopsis(row: dict[str, str], place: str) -> Synopsis:
    id, title, text, year, page = (row.get(column, "") for column in COLUMNS)
    title = " ".join(title.split())
    if not id or not title:
        raise TropelineError(f"{place}: every film needs an imdb_id and a title. Any unique id will do.")
    if dated := re.fullmatch(r"(.+?) ?\((\d{4})\)", title):
        title, year = dated[1], year or dated[2]
    if year and not re.fullmatch(r"\d{4}(\.0+)?", year):
        raise TropelineError(f"{place}: the year is {year!r}. Write four digits, or leave it empty.")
    return Synopsis(id, title, text, int(year[:4]) if year else None, page)


def _rows(text: str, path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's first line, and its cells by column."""
    csv.field_size_limit(MAX_BYTES)
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None)
    header_line, delimiter, header = _find_header(lines, path)
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    line = header_line + 1
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            if any(cells[len(header) :]):
                raise csv.Error(f"{len(cells)} cells under {len(header)} columns")
            if any(cells) and _column_names(cells) != header:
                yield line, dict(zip(header, cells, strict=False))
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise TropelineError(
            f"{path}, line {line}: {error}. Put a cell that holds {delimiter!r}, a quote or a line break "
            "in quotes, and double the quotes inside it."
        ) from None


def _find_header(lines: Iterator[str], path: Path) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, HEADER_WITHIN_LINES), 1):
        for delimiter in ",;\t|":
            header = _column_names(line.split(delimiter))
            if set(REQUIRED) <= set(header):
                if twice := [column for column in COLUMNS if header.count(column) > 1]:
                    raise TropelineError(f"{path} has two columns named {twice[0]}. Keep one.")
                return number, delimiter, header
    raise TropelineError(f"{path} is not a CSV file with a header that names {', '.join(REQUIRED)}.")


def _column_names(cells: list[str]) -> list[str]:
    return ["_".join(re.findall(r"[^\W_]+", cell[:100].lower())) for cell in cells]
