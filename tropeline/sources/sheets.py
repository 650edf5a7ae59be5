"""Users' tables as people save them: CSV, JSON Lines, Parquet or xlsx, with the header below any title."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

from tropeline.core.errors import TropelineError
from tropeline.core.files import decode

MAX_BYTES = 2**30
ROWS_ABOVE_HEADER = 20
SEPARATORS = ",;\t|"
NOT_SPACE = re.compile(r"\S")

Cells = Sequence[Any]


class Row(NamedTuple):
    place: str  # for messages, as in "line 5"
    cells: Cells
    fault: str = ""  # why it could not be read, which matters only below the header


@dataclass(frozen=True)
class Sheet:
    path: Path
    header: Cells
    below: Iterable[Row]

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
        """Each has the header's width. A header that comes again, as where files were joined, is no row."""
        width = len(self.header)
        for place, cells, fault in self.below:
            if not is_blank(cells[width:]):
                fault = f"{len(cells)} cells under {width} columns"
            if fault:
                raise TropelineError(
                    f"{self.path}, {place}: {fault}. Put a cell that holds the separator, a quote or a line "
                    "break in quotes, and double the quotes inside it."
                )
            if width == 1 or _plain(cells) != _plain(self.header):
                yield Row(place, [*cells[:width], *[None] * (width - len(cells))])


def read_sheet(path: Path, names: Sequence[str], advice: str) -> Sheet:
    """Finds a header with one of `names`, in one of the file's readings: its sheets, or its separators."""
    first_rows: list[Cells] = []
    lone_names = []  # a header only if it is no title above one
    for reading in READERS.get(path.suffix.lower(), _csv)(path):
        rows = (row for row in reading if row.fault or not is_blank(row.cells))
        top = list(islice(rows, ROWS_ABOVE_HEADER))
        first_rows += [row.cells for row in top[:1]]
        for at, row in enumerate(top):
            sheet = Sheet(path, row.cells, chain(top[at + 1 :], rows))
            if sheet.column(names) is not None:
                if not is_blank(row.cells[1:]):
                    return sheet
                lone_names.append(sheet)
    if lone_names:
        return lone_names[0]
    if not first_rows:
        raise TropelineError(f"{path} is empty. {advice}")
    raise TropelineError(
        f"{path} has no column called {' or '.join(map(repr, names))}. "
        f"Its first row has {listed(max(first_rows, key=len))}. {advice}"
    )


def listed(header: Cells) -> str:
    return ", ".join(repr(str(cell)[:30]) for cell in header[:12])


def is_blank(cells: Cells) -> bool:
    return all(cell is None or not str(cell).strip() for cell in cells)


def _plain(cells: Cells) -> list[str]:
    return ["_".join(re.findall(r"[^\W_]+", str(cell)[:100].lower())) for cell in cells]


def read_text(path: Path) -> str:
    if (size := path.stat().st_size) > MAX_BYTES:
        raise TropelineError(f"{path} has {size:,} bytes, and the limit is {MAX_BYTES:,}.")
    if "\0" in (text := decode(path.read_bytes(), str(path))):
        raise TropelineError(f"{path} holds NUL bytes, so it is not text. Save it as plain text, in UTF-8.")
    return text


def _numbered(rows: Iterable[Cells], first: int) -> Iterator[Row]:
    return (Row(f"row {number}", cells) for number, cells in enumerate(rows, first))


def _csv(path: Path) -> Iterator[Iterable[Row]]:
    text = read_text(path)
    csv.field_size_limit(MAX_BYTES)
    return (_csv_rows(text, separator) for separator in SEPARATORS)


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    """Strictly, or a quote left open would swallow the rows up to the next one in silence."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    while True:
        place = f"line {reader.line_num + 1}"
        try:
            yield Row(place, next(reader))
        except csv.Error as error:
            yield Row(place, [], str(error))
        except StopIteration:
            return


def _json(path: Path) -> Iterator[Iterable[Row]]:
    """JSON Lines, or one list of objects."""
    text, decoder = read_text(path), json.JSONDecoder(parse_int=str, parse_float=str)  # numbers stay as typed
    records, at = [], 0
    try:
        while start := NOT_SPACE.search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            records += value if isinstance(value, list) else [value]
    except json.JSONDecodeError as error:
        raise TropelineError(f"{path} is not JSON at line {error.lineno}: {error.msg}.") from None
    if not all(isinstance(record, dict) for record in records):
        raise TropelineError(f'{path} must hold an object a line, such as {{"id": "1", "text": "..."}}.')
    header = list(dict.fromkeys(key for record in records for key in record))
    yield _numbered([header, *([record.get(key) for key in header] for record in records)], 0)


def _parquet(path: Path) -> Iterator[Iterable[Row]]:
    try:
        with path.open("rb") as file:
            table = pq.read_table(file)
    except pa.ArrowException:
        raise TropelineError(f"{path} is not a whole Parquet file.") from None
    rows = zip(*(column.to_pylist() for column in table.columns), strict=True)
    yield _numbered([table.column_names, *rows], 0)


def _xlsx(path: Path) -> Iterator[Iterable[Row]]:
    try:
        shown, typed = [openpyxl.load_workbook(path, data_only=cached) for cached in (True, False)]
    except (BadZipFile, KeyError):
        raise TropelineError(f"{path} is not an xlsx workbook, or has a password. Save it anew.") from None
    # A text that starts with "=" is stored as a formula, which has an error or nothing for its value.
    for values, formulas in zip(shown.worksheets, typed.worksheets, strict=True):
        cells = (
            [formula if value in (None, "#NAME?") else value for value, formula in zip(*rows, strict=True)]
            for rows in zip(values.values, formulas.values, strict=True)
        )
        yield _numbered(cells, 1)


READERS = {
    ".csv": _csv,
    ".tsv": _csv,
    ".json": _json,
    ".jsonl": _json,
    ".ndjson": _json,
    ".parquet": _parquet,
    ".xlsx": _xlsx,
}
