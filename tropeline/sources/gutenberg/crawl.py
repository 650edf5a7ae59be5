"""Downloading books from a Gutenberg mirror: the main site is for people, and blocks robots."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from tropeline.core.errors import TropelineError
from tropeline.core.files import decode
from tropeline.core.progress import track
from tropeline.sources.gutenberg.catalogue import Entry
from tropeline.sources.gutenberg.markup import plain_lines
from tropeline.sources.gutenberg.wrapping import is_copyrighted, missing_wrapping
from tropeline.sources.manifest import Manifest
from tropeline.sources.web.client import Client
from tropeline.sources.web.failures import UnavailableError

BOOK_URL = "https://gutenberg.pglaf.org/cache/epub/{0}/pg{0}.txt"
BOOKS = pa.schema(
    [
        ("book", pa.int32()),
        *((name, pa.string()) for name in ("title", "language", "authors", "subjects", "shelves")),
        ("content", pa.large_binary()),
    ]
)


def download_books(
    client: Client, books: list[int], catalogue: list[Entry], manifest: Manifest
) -> Iterator[dict[str, Any]]:
    """Yields a row of BOOKS for each book that may be used, and tells the manifest about every one."""
    entries = {entry.book: entry for entry in catalogue}
    for book in track(books, "Downloading books"):
        url = BOOK_URL.format(book)
        try:
            if book not in entries:
                raise UnavailableError("missing", "not in the catalogue")
            content, copyrighted = client.get(url, inspect)
        except UnavailableError as error:
            manifest.lose("book", str(book), url, error)
            continue
        if copyrighted:
            manifest.add("book", str(book), url, "copyrighted", "Gutenberg marks it as copyrighted")
        else:
            manifest.add("book", str(book), url)
            yield entries[book]._asdict() | {"content": content}


def inspect(content: bytes) -> tuple[bytes, bool]:
    """A whole book's bytes and whether it is copyrighted. Refuses anything else, so that it is not cached."""
    try:
        text = plain_lines(decode(content, "The book"))
    except TropelineError:
        raise UnavailableError("damaged", "not text") from None
    if fault := missing_wrapping(text):
        raise UnavailableError("damaged", fault)
    return content, is_copyrighted(text)
