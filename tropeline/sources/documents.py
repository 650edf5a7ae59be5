"""Users' stories: a text file, or a table with a column of text and perhaps one of ids."""

from pathlib import Path
from typing import NamedTuple

from tropeline.core.errors import TropelineError
from tropeline.sources.sheets import READERS, is_blank, listed, read_sheet, read_text

TEXT_COLUMNS = ("text", "plot", "synopsis", "plot_synopsis", "story", "summary", "overview", "description")
ID_COLUMNS = ("id", "title", "name")
UNREAD_FORMATS = (".doc", ".docx", ".epub", ".gz", ".numbers", ".ods", ".odt", ".pdf", ".rtf", ".xls", ".zip")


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
    if suffix not in READERS:
        return [Document(str(path), read_text(path))]

    text_names = [text_column] if text_column else TEXT_COLUMNS
    sheet = read_sheet(path, text_names, advice="Name the column of text with --text-column.")
    text_at, id_at = sheet.column(text_names), sheet.column([id_column] if id_column else ID_COLUMNS)
    if id_column and id_at is None:
        raise TropelineError(f"{path} has no column {id_column!r}, only {listed(sheet.header)}.")

    documents = []
    for number, row in enumerate(sheet.rows(), start=1):
        key, text = (None if at is None else row.cells[at] for at in (id_at, text_at))
        if isinstance(text, list | dict | bytes):
            raise TropelineError(f"{path}, {row.place}: a {type(text).__name__} where its text should be.")
        documents.append(Document(str(number if is_blank([key]) else key), "" if text is None else str(text)))
    return documents
