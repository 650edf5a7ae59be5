"""The table of clean paragraphs, made from the crawled books."""

from collections import Counter
from typing import Any

import pandas as pd
import pyarrow as pa

from tropeline.core.progress import track
from tropeline.sources.gutenberg.book import parse_book
from tropeline.text.cleaning import normalise

# Rows are in reading order. Two of them are adjacent in their story when they share a book and a passage.
PARAGRAPHS = pa.schema([("book", pa.int32()), ("passage", pa.int32()), ("text", pa.large_string())])


def clean_books(books: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The paragraphs of books with the columns `book` and `content`, and counts of what was left out."""
    tables = [PARAGRAPHS.empty_table()]
    left_out: Counter[str] = Counter()
    for number, content in track(zip(books.book, books.content, strict=True), "Cleaning books", len(books)):
        book = parse_book(content, f"Book {number}")
        left_out += book.left_out
        rows = [
            {"book": number, "passage": passage, "text": normalise(text)}
            for passage, paragraphs in enumerate(book.passages)
            for text in paragraphs
        ]
        tables.append(pa.Table.from_pylist(rows, PARAGRAPHS))
    paragraphs: pd.DataFrame = pa.concat_tables(tables).to_pandas()
    kept = paragraphs.book.nunique()
    return paragraphs, {
        "books": {"kept": kept, "dropped": {"no_paragraphs": len(books) - kept}},
        "blocks": {"kept": len(paragraphs), "dropped": dict(sorted(left_out.items()))},
    }
