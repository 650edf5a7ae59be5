"""Users' stories: a text file, or a table with a column of text and perhaps one of ids."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

from tropeline.core.errors import TropelineError
from tropeline.core.files import decode

TEXT_COLUMNS = ("text", "plot", "synopsis", "plot_synopsis", "story", "summary", "overview", "description")
ID_COLUMNS = ("id", "title", "name")
ROWS_ABOVE_HEADER = 20
SEPARATORS = ",;\t|"
NOT_SPACE = re.compile(r"\S")
UNREAD_FORMATS = (".doc", ".docx", ".epub", ".gz", ".numbers", ".ods", ".odt", ".pdf", ".rtf", ".xls", ".zip")

Row = Sequence[Any]


class Document(NamedTuple):
    id: str
    text: str


def read_documents(
    path: Path, text_column: str | None = None, id_column: str | None = None
) -> list[Document]:
    """A text file is one document, named by its path. A table's rows without an id are numbered from 1."""
    suffix = path.suffix.lower()
    if suffix in UNREAD_FORMATS:
        raise TropelineError(
            f"{path} is a {suffix} file. Save it as plain text, CSV, JSON Lines, Parquet or xlsx."
        )
    if suffix not in TABLE_READERS:
        return [Document(str(path), _text(path))]

    text_names = [text_column] if text_column else TEXT_COLUMNS
    header, rows = _under_header(path, TABLE_READERS[suffix](path), text_names)
    text_at = _column(path, header, text_names)
    id_at = _column(path, header, [id_column] if id_column else ID_COLUMNS)
    if id_column and id_at is None:
        raise TropelineError(f"{path} has no column {id_column!r} for --id-column, only {_listed(header)}.")

    documents = []
    for number, row in enumerate(rows, start=1):
        if not _is_blank(row[len(header) :]):
            raise TropelineError(
                f"{path}: row {number} under the header has {len(row)} cells for {len(header)} columns. "
                "Put quotes around a text that holds the separator."
            )
        cells = dict(enumerate(row))
        key, text = (cells.get(at) if at is not None else None for at in (id_at, text_at))
        if isinstance(text, list | dict | bytes):
            raise TropelineError(
                f"{path}: row {number} has a {type(text).__name__} where its text should be."
            )
        documents.append(
            Document(str(number if _is_blank([key]) else key), "" if text is None else str(text))
        )
    return documents


def _under_header(
    path: Path, readings: Iterable[Iterable[Row]], text_names: Sequence[str]
) -> tuple[Row, Iterable[Row]]:
    """Finds the header, below any title, in one of a file's readings: its sheets, or its separators."""
    first_rows: list[Row] = []
    choices = []
    for reading in readings:
        rows = (row for row in reading if not _is_blank(row))
        top = list(islice(rows, ROWS_ABOVE_HEADER))
        first_rows += top[:1]
        for at, row in enumerate(top):
            if _column(path, row, text_names) is not None:
                choices.append((row, chain(top[at + 1 :], rows)))
                if not _is_blank(row[1:]):
                    return choices[-1]
    if choices:  # a lone "Plot" is the header, since it was no title above one
        return choices[0]
    if not first_rows:
        raise TropelineError(f"{path} is empty.")
    raise TropelineError(
        f"{path} has no column called {' or '.join(map(repr, text_names))}. "
        f"Its first row has {_listed(max(first_rows, key=len))}. Name the column of text with --text-column."
    )


def _column(path: Path, header: Row, names: Sequence[str]) -> int | None:
    """The place of the first of `names` that the header has, whatever its case and spacing."""
    cells = [_plain(cell) for cell in header]
    for name in map(_plain, names):
        if cells.count(name) > 1:
            raise TropelineError(
                f"{path} has {cells.count(name)} columns called {name!r}. Rename all but one."
            )
        if name in cells:
            return cells.index(name)
    return None


def _plain(cell: Any) -> str:
    return "_".join(str(cell).lower().split())


def _listed(header: Row) -> str:
    return ", ".join(repr(str(cell)[:30]) for cell in header[:12])


def _is_blank(row: Row) -> bool:
    return all(cell is None or not str(cell).strip() for cell in row)


def _text(path: Path) -> str:
    if "\0" in (text := decode(path.read_bytes(), str(path))):
        raise TropelineError(
            f"{path} holds NUL bytes, so it is not a text file. Save it as plain text, in UTF-8."
        )
    return text


def _csv(path: Path) -> Iterator[Iterable[Row]]:
    text = _text(path)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for separator in SEPARATORS:
        yield _csv_rows(path, text, separator)


def _csv_rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    lines = chain(io.StringIO(text, newline=""), ["\n", "\0"])  # only an open quote takes in this last mark
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    for row in reader:
        if row == ["\0"]:
            return
        if row and row[-1].endswith("\0"):
            raise TropelineError(f"{path}: a quote opened in the row at line {line} is never closed.")
        yield row
        line = reader.line_num + 1


def _json(path: Path) -> Iterator[Iterable[Row]]:
    """JSON Lines, or one list of objects."""
    text, decoder = _text(path), json.JSONDecoder(parse_int=str, parse_float=str)  # numbers stay as typed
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
    yield [header, *([record.get(key) for key in header] for record in records)]


def _parquet(path: Path) -> Iterator[Iterable[Row]]:
    try:
        with path.open("rb") as file:
            table = pq.read_table(file)
    except pa.ArrowException:
        raise TropelineError(f"{path} is not a whole Parquet file.") from None
    yield [table.column_names, *zip(*(column.to_pylist() for column in table.columns), strict=True)]


def _xlsx(path: Path) -> Iterator[Iterable[Row]]:
    try:
        shown, typed = [openpyxl.load_workbook(path, data_only=cached) for cached in (True, False)]
    except (BadZipFile, KeyError):
        raise TropelineError(f"{path} is not an xlsx workbook, or has a password. Save it anew.") from None
    # A text that starts with "=" is stored as a formula, which has an error or nothing for its value.
    for values, formulas in zip(shown.worksheets, typed.worksheets, strict=True):
        yield (
            [formula if value in (None, "#NAME?") else value for value, formula in zip(*rows, strict=True)]
            for rows in zip(values.values, formulas.values, strict=True)
        )


TABLE_READERS = {
    ".csv": _csv,
    ".tsv": _csv,
    ".json": _json,
    ".jsonl": _json,
    ".ndjson": _json,
    ".parquet": _parquet,
    ".xlsx": _xlsx,
}
