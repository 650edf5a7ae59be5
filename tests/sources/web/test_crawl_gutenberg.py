import os
import subprocess
import sys

import pytest
import yaml

from stages.crawl_gutenberg import Selection
from tropeline.core.errors import TropelineError
from tropeline.core.files import read_json
from tropeline.core.tables import SPLITS, read_table
from tropeline.sources.gutenberg.catalogue import Entry, Query, parse_catalogue, read_ids
from tropeline.sources.gutenberg.crawl import BOOK_URL, download_books
from tropeline.sources.manifest import Manifest
from tropeline.sources.web.client import Client, CrawlSettings
from tropeline.sources.web.failures import StoppedError, UnavailableError

BOOK = (
    b"*** START OF THE PROJECT GUTENBERG EBOOK ***\n\nAnn ran.\n\n*** END OF THE PROJECT GUTENBERG EBOOK ***"
)
STAGES = ("crawl_gutenberg", "clean_stories", "pairs")
CATALOGUE = [Entry(book, "Text", "A Tale", "en", "Roy, Ann", "", "") for book in range(1, 7)]
CSV = (
    b"Text#,Type,Issued,Title,Language,Authors,Subjects,LoCC,Bookshelves\n"
    b'9,Text,,"Two\nLines",en,"Roy, Ann",Short stories,,\n'
    b'3,Text,,Shelved,en,"Lee, Bob",Geese,,Category: Short Stories\n'
    b"4,Sound,,Spoken,en,,Short stories,,\n5,Text,,French,fr,,Short stories,,\n6,Text,,Pears,en,,Pears,,\n"
)


def crawl(*books):
    manifest = Manifest()
    with Client(CrawlSettings()) as client:
        rows = list(download_books(client, list(books), CATALOGUE, manifest))
    return [row["book"] for row in rows], [entry.outcome for entry in manifest.entries]


def test_every_book_has_an_outcome_and_only_whole_ones_are_cached(server):
    server.serve(BOOK_URL.format(1), BOOK)
    server.serve(BOOK_URL.format(2), b"This is a COPYRIGHTED Project Gutenberg eBook.\n\n" + BOOK)
    server.serve(BOOK_URL.format(3), BOOK[:55])
    server.serve(BOOK_URL.format(4), b"<html>We are down for repairs.</html>")
    server.serve(BOOK_URL.format(5), bytes(range(255)))
    assert crawl(*range(1, 8)) == ([1], ["ok", "copyrighted", *["damaged"] * 3, "missing", "missing"])

    server.log.clear()
    for book in (3, 4):
        server.serve(BOOK_URL.format(book), BOOK)
    assert crawl(1, 2, 3, 4)[0] == [1, 3, 4]
    assert server.asked == [BOOK_URL.format(3), BOOK_URL.format(4)]


def test_a_refused_crawl_goes_on_where_it_stopped(server):
    server.serve(BOOK_URL.format(1), BOOK)
    server.serve(BOOK_URL.format(2), 403)
    with pytest.raises(StoppedError):
        crawl(1, 2)
    server.log.clear()
    server.serve(BOOK_URL.format(2), BOOK)
    assert crawl(1, 2)[0] == [1, 2]
    assert server.asked == [BOOK_URL.format(2)]


def test_a_query_reads_subjects_and_shelves():
    catalogue = parse_catalogue(CSV)
    assert catalogue[0].title == "Two Lines"
    assert Query(subject="short stories").select(catalogue) == [3, 9]
    assert Query(subject="short stories", limit=1).select(catalogue) == [3]
    assert Query(author="roy").select(catalogue) == [9]
    with pytest.raises(TropelineError, match=r"None of the catalogue's 5 books .*whales"):
        Query(subject="whales").select(catalogue)


@pytest.mark.parametrize("content", [b"", b"<html>\nAn error.\n</html>", CSV[:-12], CSV[:80]])
def test_a_broken_catalogue_is_refused(content):
    with pytest.raises(UnavailableError, match="not a whole CSV"):
        parse_catalogue(content)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_ids_are_read_as_people_save_them(tmp_path, encoding):
    path = tmp_path / "ids.txt"
    path.write_text("# Mine\r\n12\r\n\r\n3, 12 # again\r\n", encoding)
    assert read_ids(path) == [3, 12]
    path.write_text("12\npg3\n", encoding)
    with pytest.raises(TropelineError, match="line 2: 'pg3'"):
        read_ids(path)


def test_books_are_chosen_in_exactly_one_way(tmp_path):
    for ways in ({}, {"ids": tmp_path, "query": Query()}):
        with pytest.raises(ValueError, match="either `ids` or `query`"):
            Selection(**ways)


def test_the_sample_fills_every_split_with_the_same_bytes_each_time(tmp_path, sample):
    (tmp_path / "params.yaml").write_text(yaml.safe_dump(sample.params))
    for name in ("inputs", "dvc.yaml"):
        (tmp_path / name).symlink_to(sample.repository / name)
    code = "; ".join(f"from stages.{stage} import main; main()" for stage in STAGES)

    def run(hash_seed):
        environment = os.environ | {"PYTHONPATH": str(sample.repository), "PYTHONHASHSEED": hash_seed}
        environment["TROPELINE_CACHE"] = str(tmp_path / hash_seed)
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
        return {path: path.read_bytes() for path in tmp_path.glob("data/sample/*/*")}

    assert run("1") == run("2")
    assert read_json(tmp_path / "data/sample/clean_stories/report.json")["blocks"]["kept"] == 12 * 8
    assert set(read_table(tmp_path / "data/sample/pairs/pairs.parquet").split) == set(SPLITS)
