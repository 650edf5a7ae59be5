"""What the commands that read stories are given: files, folders and standard input."""

import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, NamedTuple, TypeVar

from tropeline.core.errors import TropelineError
from tropeline.sources.documents import Unread, read_documents, read_texts, story_files
from tropeline.sources.sheets import read_sheet
from tropeline.text.checks import checked_paragraphs

Given = TypeVar("Given")
Content = TypeVar("Content")


class Item(NamedTuple, Generic[Content]):
    id: str
    content: Content


class Source(NamedTuple):
    path: Path
    name: str  # as the user knows it
    is_in_folder: bool = False


Reader = Callable[[Path, str], Iterable[Item[Content] | Unread]]  # of a file, and its rows' prefix


@contextmanager
def sources(paths: Sequence[Path] | None) -> Iterator[list[Source]]:
    """Each file to read. `-`, or no path at all, is standard input. A pipe is copied, to be read twice."""
    if not paths and sys.stdin.isatty():
        raise TropelineError("Name a file or a folder, or pipe a story in.")
    with TemporaryDirectory() as folder:
        found = []
        for number, path in enumerate(paths or [Path("-")]):
            if (is_standard := str(path) == "-") or path.is_fifo():
                found.append(Source(Path(folder, str(number)), "stdin" if is_standard else str(path)))
                with (
                    nullcontext(sys.stdin.buffer) if is_standard else path.open("rb") as pipe,
                    found[-1].path.open("wb") as copy,
                ):
                    shutil.copyfileobj(pipe, copy)
            else:
                found += [Source(file, str(file), file != path) for file in story_files(path)]
        yield found


def read_items(files: Sequence[Source], read: Reader[Content]) -> Iterator[Item[Content] | Unread]:
    """A file that cannot be read does not stop the rest."""
    for path, name, _ in files:
        try:
            for item in read(path, f"{name}:" if len(files) > 1 else ""):
                if isinstance(item, Unread):
                    yield Unread(item.message.replace(str(path), name))
                else:
                    yield Item(name, item.content) if item.id == str(path) else item
        except (TropelineError, OSError) as error:
            yield Unread(str(error).replace(str(path), name))


def stories(
    prepare: Callable[[str], Content], text_column: str | None, id_column: str | None
) -> Reader[Content]:
    """`prepare` turns a text into what the command works on, or refuses it."""

    def read(path: Path, prefix: str) -> Iterator[Item[Content] | Unread]:
        for document in read_documents(path, text_column, id_column, prefix):
            yield document if isinstance(document, Unread) else _item(path, *document, prepare)

    return read


def pairs_of_paragraphs(id_column: str | None) -> Reader[Sequence[str]]:
    def read(path: Path, prefix: str) -> Iterator[Item[Sequence[str]] | Unread]:
        sheet = read_sheet(path, ["first", "second"], "--pairs needs a table with both.")
        for row in read_texts(sheet, [["first"], ["second"]], id_column, prefix):
            yield row if isinstance(row, Unread) else _item(path, row[0], row[1:], checked_paragraphs)

    return read


def _item(path: Path, id: str, given: Given, prepare: Callable[[Given], Content]) -> Item[Content] | Unread:
    try:
        return Item(id, prepare(given))
    except TropelineError as error:
        return Unread(f"{path}: {error}" if id == str(path) else f"{path}, id {id}: {error}")
