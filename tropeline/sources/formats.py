"""A table's file as rows of cells. They are read as they are asked for, so it may be larger than memory.

A file has several readings if it has several sheets, or could have any of several separators.
"""

import csv
import json
import re
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import pyarrow as pa
import pyarrow.parquet as pq

from tropeline.core.errors import TropelineError
from tropeline.core.files import open_text
from tropeline.core.tables import ROWS_AT_ONCE

MAX_BYTES = 2**30  # of a file that is read whole
MAX_CELL = 2**24  # characters
BINARY_SHOWS_BY = 3  # lines. A later NUL is a stray one, which cleaning removes
JSON_LINES = (".jsonl", ".ndjson")
SEPARATORS = ",;\t|"
NOT_SPACE = re.compile(r"\S")
JSON = json.JSONDecoder(parse_int=str, parse_float=str)  # numbers stay as typed
QUOTING = (
    "Put a cell that holds the separator, a quote or a line break in quotes, and double the quotes in it."
)

XLSX_FAULTS = (BadZipFile, KeyError, SyntaxError, zlib.error)  # XML parsers raise a SyntaxError

Cells = Sequence[Any]


class Row(NamedTuple):
    place: str  # for messages, as in "line 5"
    cells: Cells
    fault: str = ""  # why it could not be read, which matters only below the header


def readings(path: Path) -> Iterator[Iterable[Row]]:
    """By its suffix, or else as JSON if it looks so, or else as CSV."""
    return READERS.get(path.suffix.lower(), _json_or_csv)(path)


def looks_like_json(path: Path) -> bool:
    with open_text(path) as file:
        return bool(re.match(r'\s*(\[\s*)?\{\s*"', file.read(200)))


def _json_or_csv(path: Path) -> Iterator[Iterable[Row]]:
    return _json(path) if looks_like_json(path) else _csv(path)


def read_text(path: Path, most_bytes: int = MAX_BYTES) -> str:
    if (size := path.stat().st_size) > most_bytes:
        raise TropelineError(f"{path} has {size:,} bytes, and the limit is {most_bytes:,}. Split it.")
    return "".join(_lines(path))


def _lines(path: Path) -> Iterator[str]:
    with open_text(path) as file:
        number = 0
        try:
            for number, line in enumerate(file, 1):
                if "\0" in line and number <= BINARY_SHOWS_BY:
                    raise TropelineError(f"{path} holds NUL bytes, so it is not text. Save it as plain text.")
                yield line
        except UnicodeError:
            raise TropelineError(
                f"{path} changes its encoding, so nothing after line {number:,} was read. Save it as UTF-8."
            ) from None


def _numbered(rows: Iterable[Cells], first: int) -> Iterator[Row]:
    return (Row(f"row {number}", cells) for number, cells in enumerate(rows, first))


def _csv(path: Path) -> Iterator[Iterable[Row]]:
    csv.field_size_limit(MAX_CELL)
    return (_csv_rows(path, separator) for separator in SEPARATORS)


def _csv_rows(path: Path, separator: str) -> Iterator[Row]:
    """Strictly, or a quote left open would swallow the rows up to the next one in silence."""
    lines, again, taken = enumerate(_lines(path), 1), deque[tuple[int, str]](), list[tuple[int, str]]()

    def feed() -> str | None:
        if line := again.popleft() if again else next(lines, None):
            taken.append(line)
        return line[1] if line else None

    while True:
        try:
            for cells in csv.reader(
                iter(feed, None), delimiter=separator, skipinitialspace=True, strict=True
            ):
                yield Row(f"line {taken[0][0]}", cells)
                taken.clear()
            return
        except csv.Error as error:
            yield Row(f"line {taken[0][0]}", [], f"{error}. {QUOTING}")
            again.extendleft(reversed(taken[1:]))  # the rows that its open quote took in
            taken.clear()


def _json(path: Path) -> Iterator[Iterable[Row]]:
    """An object a line, one list of objects, or objects one after another."""
    first = next((line.strip() for line in _lines(path) if line.strip()), "")
    if re.fullmatch(r"\{.*\}", first) or (path.suffix.lower() in JSON_LINES and first[:1] != "["):
        yield from _json_lines(path)
        return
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

    def rows(values: Any, formulas: Any) -> Iterator[Row]:
        for sheet in (values, formulas):
            sheet.reset_dimensions()  # some programs declare too few rows
        try:
            for number, cells in enumerate(zip(values.rows, formulas.values, strict=True), 1):
                yield Row(f"{values.title}, row {number}", list(map(_as_shown, *cells)))
        except XLSX_FAULTS:
            raise TropelineError(f"{path}: its sheet {values.title} is damaged. Save it anew.") from None

    try:
        shown, typed = [
            openpyxl.load_workbook(path, read_only=True, data_only=cached) for cached in (True, False)
        ]
    except XLSX_FAULTS:
        raise TropelineError(f"{path} is not an xlsx workbook, or has a password. Save it anew.") from None
    return map(rows, shown.worksheets, typed.worksheets)


def _as_shown(cell: Any, formula: Any) -> Any:
    if isinstance(cell.value, int) and re.fullmatch("00+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))  # 7 in the format 000 is 007
    # A text that starts with "=" is stored as a formula, which has an error or nothing for its value.
    value = formula if cell.value in (None, "#NAME?") else cell.value
    return (
        re.sub("_x(00[01][0-9A-F])_", lambda code: chr(int(code[1], 16)), value)
        if isinstance(value, str)
        else value
    )


READERS = {
    ".csv": _csv,
    ".tsv": _csv,
    **dict.fromkeys((".json", *JSON_LINES), _json),
    ".parquet": _parquet,
    ".xlsx": _xlsx,
}
