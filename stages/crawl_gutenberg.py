"""Chooses books from Gutenberg's catalogue and downloads them, or reads a user's folder of stories."""

from dataclasses import dataclass
from pathlib import Path
from typing import cast

from stages import crawling
from stages.project import check_input, data, run, section
from tropeline.core.files import publishing
from tropeline.core.progress import console
from tropeline.core.settings import Settings
from tropeline.core.tables import write_table
from tropeline.sources.gutenberg.catalogue import CATALOGUE_URL, Entry, Query, parse_catalogue, read_ids
from tropeline.sources.gutenberg.crawl import BOOKS, download_books
from tropeline.sources.manifest import Manifest
from tropeline.sources.own import own_books


@dataclass(frozen=True)
class Selection(Settings):
    ids: Path | None = None  # a file that lists them
    query: Query | None = None
    folder: Path | None = None  # of the user's own stories, in place of any book

    def __post_init__(self) -> None:
        if [self.ids, self.query, self.folder].count(None) != 2:
            raise ValueError("give either `ids` or `query` or `folder`")

    def books(self, catalogue: list[Entry]) -> list[int]:
        return read_ids(self.ids) if self.ids else cast(Query, self.query).select(catalogue)


def settings() -> Selection:
    chosen = section("crawl_gutenberg", Selection)
    check_input(chosen.ids, "crawl_gutenberg.ids")
    check_input(chosen.folder, "crawl_gutenberg.folder")
    return chosen


def main() -> None:
    chosen, manifest, folder = settings(), Manifest(), data("crawl_gutenberg")
    with (
        crawling.open_client() as client,
        crawling.kept_on_failure(manifest, folder),
        publishing(folder) as out,
    ):
        if chosen.folder:
            books = own_books(chosen.folder, manifest)
        else:
            catalogue = client.get(CATALOGUE_URL, parse_catalogue, crawl=False)
            books = download_books(client, chosen.books(catalogue), catalogue, manifest)
        write_table(out / "books.parquet", books, BOOKS)
        console.print(manifest.summary("book"))
        manifest.check("book", client.settings.max_missing)
        manifest.write(out / "manifest.parquet")


if __name__ == "__main__":
    run(main)
