"""Users' stories: text files, folders of them, and tables with a column of text and perhaps one of ids."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tropeline.core.errors import TropelineError
from tropeline.sources.formats import READERS, Row, looks_like_json, read_text
from tropeline.sources.gutenberg.book import story_only
from tropeline.sources.sheets import Sheet, is_blank, listed, read_sheet
from tropeline.text.checks import MAX_CHARACTERS

TEXT_COLUMNS = ("text", "plot", "synopsis", "plot_synopsis", "story", "summary", "overview", "description")
ID_COLUMNS = ("id", "title", "name")
TEXT_FORMATS = (".txt", ".text", ".md")
UNREAD_FORMATS = (".doc", ".docx", ".epub", ".gz", ".numbers", ".ods", ".odt", ".pdf", ".rtf", ".xls", ".zip")
LEAST_FIT = 0.7


class Document(NamedTuple):
    id: str
    text: str


class Unread(NamedTuple):
    """A row or a file that gave no story. The others go on."""

    message: str


def story_files(path: Path) -> list[Path]:
    """A file itself, or the stories and tables below a folder, by name. Hidden files are left out."""
    if not path.exists():
        raise TropelineError(f"There is no file or folder {path}.")
    if not path.is_dir():
        return [path]
    known = (*TEXT_FORMATS, *READERS, *UNREAD_FORMATS)
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in known and file.is_file()
        if not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    ]
    if not files:
        raise TropelineError(f"{path} holds no story: no {', '.join((*TEXT_FORMATS, *READERS))} file.")
    return files


def open_table(path: Path, text_column: str | None = None) -> Sheet | None:
    """None for a story. Under a suffix of no table's, it takes JSON, or a header and rows of one width."""
    if (suffix := path.suffix.lower()) in UNREAD_FORMATS:
        raise TropelineError(
            f"{path} is a {suffix} file. Save it as plain text, CSV, JSON Lines, Parquet or xlsx."
        )
    names, advice = (
        [text_column] if text_column else TEXT_COLUMNS,
        "Name the column of text with --text-column.",
    )
    if suffix in READERS or looks_like_json(path):
        return read_sheet(path, names, advice)
    with suppress(TropelineError):
        looks = (sheet := read_sheet(path, names, advice)).likeness
        if looks.is_labels and (text_column or (looks.has_columns and looks.fit >= LEAST_FIT)):
            return sheet
    return None


def read_story(path: Path) -> str:
    return story_only(read_text(path, most_bytes=4 * MAX_CHARACTERS))


def read_documents(
    path: Path, text_column: str | None = None, id_column: str | None = None, prefix: str = ""
) -> Iterator[Document | Unread]:
    """A text file is one document, named by its path. Rows without ids get `prefix` and a number."""
    if sheet := open_table(path, text_column):
        for row in read_texts(sheet, [[text_column] if text_column else TEXT_COLUMNS], id_column, prefix):
            yield row if isinstance(row, Unread) else Document(*row)
    else:
        yield Document(str(path), read_story(path))


def read_texts(
    sheet: Sheet, columns: Sequence[Sequence[str]], id_column: str | None, prefix: str = ""
) -> Iterator[list[str] | Unread]:
    """Each row's id, and then its text in each of `columns`, which are given by the names they may have."""
    places = [required_column(sheet, names) for names in columns]
    id_at = column_of_ids(sheet, id_column)
    number, prefix = 0, prefix or ("" if id_at is None else "row ")  # apart from the ids that others have
    for number, row in enumerate(sheet.rows_and_faults(), start=1):
        key = (
            f"{prefix}{number}"
            if id_at is None or is_blank([row.cells[id_at]])
            else str(row.cells[id_at]).strip()
        )
        if fault := row.fault or _not_text(row, places):
            yield Unread(f"{sheet.path}, {row.place}{f' (id {key})' if any(row.cells) else ''}: {fault}")
        else:
            yield [key, *("" if row.cells[at] is None else str(row.cells[at]) for at in places)]
    if not number:
        raise TropelineError(f"{sheet.path} has a header and no rows.")


def column_of_ids(sheet: Sheet, name: str | None) -> int | None:
    return required_column(sheet, [name]) if name else sheet.column(ID_COLUMNS)


def required_column(sheet: Sheet, names: Sequence[str]) -> int:
    if (at := sheet.column(names)) is None:
        raise TropelineError(
            f"{sheet.path} has no column {' or '.join(map(repr, names))}, only {listed(sheet.header)}."
        )
    return at


def _not_text(row: Row, places: Sequence[int]) -> str:
    odd = (row.cells[at] for at in places if isinstance(row.cells[at], list | dict | bytes))
    return next((f"a {type(cell).__name__} where its text should be." for cell in odd), "")
