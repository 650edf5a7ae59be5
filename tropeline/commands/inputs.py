"""What the commands that read stories are given: files, folders and standard input."""

import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, NamedTuple, TypeVar

from tropeline.core.errors import TropelineError
from tropeline.core.files import open_text
from tropeline.sources.documents import (
    TEXT_COLUMNS,
    Unread,
    is_table,
    read_documents,
    read_texts,
    story_files,
)
from tropeline.sources.sheets import read_sheet
from tropeline.text.checks import checked_paragraphs

Given = TypeVar("Given")
Content = TypeVar("Content")
STANDARD_INPUT = "stdin"
PAIR_COLUMNS = ("first", "second")


class Item(NamedTuple, Generic[Content]):
    id: str
    content: Content


class Source(NamedTuple):
    path: Path
    name: str  # as the user knows it


@contextmanager
def sources(paths: Sequence[Path], columns: Iterable[str | None] = ()) -> Iterator[list[Source]]:
    """Each file to read. `-`, or no path at all, is standard input: a table if it has one of `columns`."""
    if not paths and sys.stdin.isatty():
        raise TropelineError("Name a file or a folder, or pipe a story in.")
    with TemporaryDirectory() as folder:
        found = []
        for number, path in enumerate(paths or [Path("-")]):
            if str(path) == "-" or path.is_fifo():
                name = STANDARD_INPUT if str(path) == "-" else str(path)
                found.append(
                    Source(_spooled(path, Path(folder, str(number)), [*TEXT_COLUMNS, *columns]), name)
                )
            else:
                found += [Source(file, str(file)) for file in story_files(path)]
        yield found


def _spooled(pipe: Path, copy: Path, columns: Sequence[str | None]) -> Path:
    """A pipe can be read only once, and has no suffix to tell its format."""
    with copy.open("wb") as file:
        shutil.copyfileobj(sys.stdin.buffer if str(pipe) == "-" else pipe.open("rb"), file)
    with open_text(copy) as file:
        first = file.readline(2**16).strip()
    cells = {cell.strip('" ') for cell in re.split("[,;\t|]", first.lower())}
    is_header = (
        len(first) < 500 and not first.endswith(".") and cells & {name.lower() for name in columns if name}
    )
    suffix = ".jsonl" if re.match(r'\{\s*"', first) else ".csv" if is_header and len(cells) > 1 else ".txt"
    return copy.rename(copy.with_suffix(suffix))


def read_items(
    files: Sequence[Source], read: Callable[[Path], Iterable[Item[Content] | Unread]]
) -> Iterator[Item[Content] | Unread]:
    """A file that cannot be read does not stop the rest."""
    for path, name in files:
        try:
            for item in read(path):
                if isinstance(item, Unread):
                    yield Unread(item.message.replace(str(path), name))
                else:
                    yield item if is_table(path) else Item(name, item.content)
        except (TropelineError, OSError) as error:
            yield Unread(str(error).replace(str(path), name))


def stories(
    prepare: Callable[[str], Content], text_column: str | None, id_column: str | None
) -> Callable[[Path], Iterator[Item[Content] | Unread]]:
    """A reader for `read_items`. `prepare` turns a text into what the command works on, or refuses it."""

    def read(path: Path) -> Iterator[Item[Content] | Unread]:
        for document in read_documents(path, text_column, id_column):
            yield document if isinstance(document, Unread) else _item(path, *document, prepare)

    return read


def pairs_of_paragraphs(id_column: str | None) -> Callable[[Path], Iterator[Item[Sequence[str]] | Unread]]:
    def read(path: Path) -> Iterator[Item[Sequence[str]] | Unread]:
        advice = "--pairs needs a table with the columns `first` and `second`."
        if not is_table(path):
            raise TropelineError(f"{path} is no table. {advice}")
        sheet = read_sheet(path, PAIR_COLUMNS, advice)
        for row in read_texts(sheet, [[name] for name in PAIR_COLUMNS], id_column):
            yield row if isinstance(row, Unread) else _item(path, row[0], row[1:], checked_paragraphs)

    return read


def _item(path: Path, id: str, given: Given, prepare: Callable[[Given], Content]) -> Item[Content] | Unread:
    try:
        return Item(id, prepare(given))
    except TropelineError as error:
        return Unread(f"{path}, id {id}: {error}" if is_table(path) else f"{path}: {error}")
