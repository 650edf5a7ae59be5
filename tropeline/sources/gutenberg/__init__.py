"""Project Gutenberg: its catalogue, and the paragraphs of its plain-text books."""

from tropeline.sources.gutenberg.book import Book, read_book

__all__ = ["Book", "read_book"]
