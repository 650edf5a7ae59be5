"""Reads the crawled books into clean paragraphs."""

from stages.project import data, run
from stages.working import work
from tropeline.core.files import publishing, write_json
from tropeline.core.tables import count_rows, stream_table, table_writer
from tropeline.sources.gutenberg.stories import PARAGRAPHS, CleanBooks, Tally


def main() -> None:
    table, tally = data("crawl_gutenberg") / "books.parquet", Tally()
    books = ((row["book"], (row["book"], row["content"])) for row in stream_table(table, ["book", "content"]))
    with publishing(data("clean_stories")) as out:
        with table_writer(out / "paragraphs.parquet", PARAGRAPHS) as write:
            for number, book in work("clean_stories", CleanBooks(), books, count_rows(table)):
                write(book.rows(number))
                tally.add(book)
        write_json(out / "report.json", tally.report())


if __name__ == "__main__":
    run(main)
