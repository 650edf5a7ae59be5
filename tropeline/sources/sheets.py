"""Users' tables as people save them: CSV, JSON Lines, Parquet or xlsx, with the header below any title.

Rows are read as they are asked for, so a table may be larger than memory.
"""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import pyarrow as pa
import pyarrow.parquet as pq

from tropeline.core.errors import TropelineError
from tropeline.core.files import open_text
from tropeline.core.tables import ROWS_AT_ONCE

MAX_BYTES = 2**30
ROWS_ABOVE_HEADER = 20
SEPARATORS = ",;\t|"
NOT_SPACE = re.compile(r"\S")
JSON = json.JSONDecoder(parse_int=str, parse_float=str)  # numbers stay as typed
QUOTING = (
    "Put a cell that holds the separator, a quote or a line break in quotes, and double the quotes in it."
)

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


def read_text(path: Path, most_bytes: int = MAX_BYTES) -> str:
    if (size := path.stat().st_size) > most_bytes:
        raise TropelineError(f"{path} has {size:,} bytes, and the limit is {most_bytes:,}. Split it.")
    return "".join(_lines(path))


def _lines(path: Path) -> Iterator[str]:
    with open_text(path) as file:
        try:
            for line in file:
                if "\0" in line:
                    raise TropelineError(f"{path} holds NUL bytes, so it is not text. Save it as plain text.")
                yield line
        except UnicodeError:
            raise TropelineError(f"{path} is not {file.encoding} throughout. Save it as UTF-8.") from None


def _numbered(rows: Iterable[Cells], first: int) -> Iterator[Row]:
    return (Row(f"row {number}", cells) for number, cells in enumerate(rows, first))


def _csv(path: Path) -> Iterator[Iterable[Row]]:
    csv.field_size_limit(MAX_BYTES)
    return (_csv_rows(path, separator) for separator in SEPARATORS)


def _csv_rows(path: Path, separator: str) -> Iterator[Row]:
    """Strictly, or a quote left open would swallow the rows up to the next one in silence."""
    reader = csv.reader(_lines(path), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        first = reader.line_num + 1
        try:
            yield Row(f"line {first}", next(reader))
        except csv.Error as error:
            extent = f" by line {reader.line_num}" if reader.line_num > first else ""
            yield Row(f"line {first}", [], f"{error}{extent}. {QUOTING}")
        except StopIteration:
            return


def _json(path: Path) -> Iterator[Iterable[Row]]:
    """One list of objects, or objects one after another."""
    text, at, records = read_text(path), 0, []
    try:
        while start := NOT_SPACE.search(text, at):
            value, at = JSON.raw_decode(text, start.start())
            records += value if isinstance(value, list) else [value]
    except json.JSONDecodeError as error:
        raise TropelineError(f"{path} is not JSON at line {error.lineno}: {error.msg}.") from None
    yield _objects(path, lambda: ((f"row {number}", record) for number, record in enumerate(records, 1)))


def _json_lines(path: Path) -> Iterator[Iterable[Row]]:
    def records() -> Iterator[tuple[str, Any]]:
        for number, line in enumerate(_lines(path), 1):
            if line.strip():
                try:
                    yield f"line {number}", JSON.decode(line)
                except json.JSONDecodeError:
                    yield f"line {number}", None

    yield _objects(path, records)


def _objects(path: Path, records: Callable[[], Iterable[tuple[str, Any]]]) -> Iterator[Row]:
    """Reads them twice, since any may bring a new key."""
    header = list(dict.fromkeys(key for _, record in records() if isinstance(record, dict) for key in record))
    yield Row("the keys", header)
    for place, record in records():
        if isinstance(record, dict):
            yield Row(place, [record.get(key) for key in header])
        elif header:
            yield Row(place, [], "it is not a whole JSON object.")
        else:
            raise TropelineError(f'{path} must hold an object a line, such as {{"id": "1", "text": "..."}}.')


def _parquet(path: Path) -> Iterator[Iterable[Row]]:
    def rows() -> Iterator[Cells]:
        try:
            with path.open("rb") as file, pq.ParquetFile(file, buffer_size=2**20, pre_buffer=False) as table:
                yield table.schema_arrow.names
                for batch in table.iter_batches(ROWS_AT_ONCE, use_threads=False):
                    yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)
        except pa.ArrowException:
            raise TropelineError(f"{path} is not a whole Parquet file.") from None

    yield _numbered(rows(), 0)


def _xlsx(path: Path) -> Iterator[Iterable[Row]]:
    import openpyxl

    try:
        shown, typed = [
            openpyxl.load_workbook(path, read_only=True, data_only=cached) for cached in (True, False)
        ]
    except (BadZipFile, KeyError):
        raise TropelineError(f"{path} is not an xlsx workbook, or has a password. Save it anew.") from None
    # A text that starts with "=" is stored as a formula, which has an error or nothing for its value.
    for values, formulas in zip(shown.worksheets, typed.worksheets, strict=True):
        for sheet in (values, formulas):
            sheet.reset_dimensions()  # some programs declare too few rows
        cells = (
            [_as_shown(value, formula) for value, formula in zip(*rows, strict=True)]
            for rows in zip(values.rows, formulas.values, strict=True)
        )
        yield _numbered(cells, 1)


def _as_shown(cell: Any, formula: Any) -> Any:
    if isinstance(cell.value, int) and re.fullmatch("00+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))  # 7 in the format 000 is 007
    return formula if cell.value in (None, "#NAME?") else cell.value


READERS = {
    ".csv": _csv,
    ".tsv": _csv,
    ".json": _json,
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".parquet": _parquet,
    ".xlsx": _xlsx,
}
