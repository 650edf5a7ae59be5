"""Reads the crawled books into clean paragraphs."""

from stages.project import data, run
from tropeline.core.files import publishing, write_json
from tropeline.core.tables import read_table, write_table
from tropeline.sources.gutenberg.stories import PARAGRAPHS, clean_books


def main() -> None:
    books = read_table(data("crawl_gutenberg") / "books.parquet", ["book", "content"])
    paragraphs, report = clean_books(books)
    with publishing(data("clean_stories")) as out:
        write_table(out / "paragraphs.parquet", paragraphs, PARAGRAPHS)
        write_json(out / "report.json", report)


if __name__ == "__main__":
    run(main)
