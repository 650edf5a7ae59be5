"""Pairs adjacent paragraphs in both orders, and splits them by author."""

from stages.project import data, params, run, section
from tropeline.core.files import publishing, write_json
from tropeline.core.tables import read_table, write_table
from tropeline.order.pairs import PAIRS, PairSettings, make_pairs


def settings() -> PairSettings:
    return section("pairs", PairSettings)


def main() -> None:
    books = read_table(data("crawl_gutenberg") / "books.parquet", ["book", "authors"])
    paragraphs = read_table(data("clean_stories") / "paragraphs.parquet")
    credits = dict(zip(books.book, books.authors, strict=True))
    pairs, report = make_pairs(paragraphs, credits, settings(), params()["seed"])
    with publishing(data("pairs")) as out:
        write_table(out / "pairs.parquet", pairs, PAIRS)
        write_json(out / "report.json", report)


if __name__ == "__main__":
    run(main)
