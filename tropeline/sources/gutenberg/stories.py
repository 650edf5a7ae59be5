"""The table of clean paragraphs, made from the crawled books."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyarrow as pa

from tropeline.sources.gutenberg.book import parse_book
from tropeline.text.cleaning import normalise
from tropeline.work.job import Job, as_json

# Rows are in reading order. Two of them are adjacent in their story when they share a book and a passage.
PARAGRAPHS = pa.schema([("book", pa.int32()), ("passage", pa.int32()), ("text", pa.large_string())])


class CleanBook(NamedTuple):
    passages: list[list[str]]
    left_out: dict[str, int]  # blocks, by their kind

    def rows(self, number: int) -> Iterator[dict[str, Any]]:
        for passage, paragraphs in enumerate(self.passages):
            yield from ({"book": number, "passage": passage, "text": text} for text in paragraphs)


def clean_book(number: int, content: bytes) -> CleanBook:
    book = parse_book(content, f"Book {number}")
    return CleanBook([list(map(normalise, paragraphs)) for paragraphs in book.passages], book.left_out)


@dataclass(frozen=True)
class CleanBooks(Job[tuple[int, bytes], CleanBook]):
    def load(self) -> Callable[[Sequence[tuple[int, bytes]]], Iterable[bytes]]:
        return lambda books: (as_json(clean_book(*book)) for book in books)

    def parse(self, content: bytes) -> CleanBook:
        return CleanBook(*json.loads(content))


class Tally:
    """Counts what cleaning kept and left out."""

    def __init__(self) -> None:
        self.paragraphs: list[int] = []
        self.left_out: Counter[str] = Counter()

    def add(self, book: CleanBook) -> None:
        self.paragraphs.append(sum(map(len, book.passages)))
        self.left_out.update(book.left_out)

    def report(self) -> dict[str, Any]:
        empty = self.paragraphs.count(0)
        return {
            "books": {"kept": len(self.paragraphs) - empty, "dropped": {"no_paragraphs": empty}},
            "blocks": {"kept": sum(self.paragraphs), "dropped": dict(sorted(self.left_out.items()))},
        }
