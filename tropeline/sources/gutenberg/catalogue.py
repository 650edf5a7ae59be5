"""Gutenberg's catalogue, and choosing books from it by a query or by their ids."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tropeline.core.errors import TropelineError
from tropeline.core.files import decode
from tropeline.core.settings import Count, Settings
from tropeline.sources.web.failures import UnavailableError

CATALOGUE_URL = "https://www.gutenberg.org/cache/epub/feeds/pg_catalog.csv"
COLUMNS = ("Text#", "Type", "Title", "Language", "Authors", "Subjects", "Bookshelves")


class Entry(NamedTuple):
    book: int
    type: str
    title: str
    language: str
    authors: str
    subjects: str
    shelves: str


@dataclass(frozen=True)
class Query(Settings):
    """A book must meet every condition that is given. Letter case does not matter."""

    language: str = "en"
    subject: str = ""  # found in one of its subjects or shelves
    author: str = ""
    limit: Count | None = None  # keeps the lowest ids

    def select(self, catalogue: list[Entry]) -> list[int]:
        books = sorted(
            entry.book
            for entry in catalogue
            if entry.type == "Text"
            and entry.language.casefold() == self.language.casefold()
            and self.subject.casefold() in f"{entry.subjects}; {entry.shelves}".casefold()
            and self.author.casefold() in entry.authors.casefold()
        )
        if not books:
            raise TropelineError(f"None of the catalogue's {len(catalogue):,} books meets {self}. Widen it.")
        return books[: self.limit]


def parse_catalogue(content: bytes) -> list[Entry]:
    try:
        rows = csv.DictReader(io.StringIO(decode(content, "The catalogue"), newline=""), strict=True)
        cells = [[" ".join(row[name].split()) for name in COLUMNS] for row in rows]
        entries = [Entry(int(book), *rest) for book, *rest in cells]
    except (TropelineError, csv.Error, KeyError, ValueError, AttributeError):  # a short row's cells are None
        entries = []
    if not entries:
        raise UnavailableError("damaged", f"not a whole CSV with the columns {', '.join(COLUMNS)}")
    return entries


def read_ids(path: Path) -> list[int]:
    """The book ids in a text file, sorted. Spaces, commas or lines part them, and `#` starts a comment."""
    if not path.is_file():
        raise TropelineError(f"The list of books {path} does not exist. Write it, with an id on each line.")
    ids = set()
    for number, line in enumerate(decode(path.read_bytes(), str(path)).splitlines(), start=1):
        for word in re.findall(r"[^\s,;\"]+", line.partition("#")[0]):
            if not re.fullmatch(r"[0-9]{1,9}", word):
                raise TropelineError(f"{path}, line {number}: {word!r} is not a book's id, such as 1661.")
            ids.add(int(word))
    if not ids:
        raise TropelineError(f"{path} lists no books. Put an id on each line.")
    return sorted(ids)
