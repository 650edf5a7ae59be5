"""Reads every real book, and looks for faults by other means than the reader's own."""

import re

import pandas as pd
import pytest

from tropeline.order.pairs import PairSettings, make_pairs
from tropeline.sources.gutenberg import read_book
from tropeline.sources.gutenberg.catalogue import parse_catalogue
from tropeline.sources.gutenberg.stories import clean_book

BOOKS = "gutenberg.pglaf.org/cache/epub"
ONLY_A_LIST_OF_FILES = 15
LEFTOVERS = {
    "licence": r"(?i)gutenberg|small print!|\be-?(?:text|book)|literary archive|www\.|https?:",
    "credit": r"(?i:proofread|^(?:produced|transcribed|scanned|prepared) (?:by|from))|\w@\w",
    "transcriber's note": r"(?i)transcriber.?s? note|errors \w+ (?:been )?corrected|page \d+.* changed to",
    "caption or footnote": r"(?i)\[(?:illustration|footnote|picture|sidenote)|\[\d+\]|\.jpg",
    "heading": r"^(?:CHAPTER|Chapter) [IVXL\d]+\b|^(?:\* ?){3}",
    "markup": r"_|--|</?[a-z]+>|&[a-z]+;|[\r\n\t]",
    "garbled character": "[\ufffd\ufeff\x80-\x9f]|[ÃÂ][\xa0-\xbf]|â€",
}


@pytest.fixture(scope="module")
def files(real_mirror):
    return {int(path.parent.name): path for path in real_mirror.glob(f"{BOOKS}/*/*.txt")}


@pytest.fixture(scope="module")
def paragraphs(files):
    rows = [(book, text) for book, path in files.items() for text in read_book(path).paragraphs]
    return pd.DataFrame(rows, columns=["book", "text"])


@pytest.mark.parametrize("fault", LEFTOVERS)
def test_no_paragraph_holds_a_leftover(paragraphs, fault):
    assert paragraphs[paragraphs.text.str.contains(LEFTOVERS[fault])].to_numpy().tolist() == []


def test_no_book_is_emptied_or_loses_its_story(files, paragraphs):
    def words_inside_markers(content):
        parts = re.split(rb"\*\*\* ?(?:START|END) OF TH|\*END.THE SMALL PRINT", content)
        return len((parts[1] if b"START OF TH" in content else parts[-1]).split())

    whole = pd.Series({book: words_inside_markers(path.read_bytes()) for book, path in files.items()})
    kept = (paragraphs.text.str.count(" ") + 1).groupby(paragraphs.book).sum()
    assert set(kept.index) == set(files)
    assert kept.sum() / whole.sum() > 0.97
    # Annotated editions are up to a quarter notes, and a picture book's title page outweighs that.
    share = (kept / whole)[whole > 1000].drop(ONLY_A_LIST_OF_FILES)
    assert share[share < 0.75].to_dict() == {}


def test_reprints_and_anthologies_leak_nothing(real_mirror, files):
    reprints = [108, 221, 645, 21932, 2715, 2719, 42, 43, 2359, 2588, 6039]
    chosen = sorted({*reprints, *sorted(files)[-60:]})
    catalogue = parse_catalogue(
        (real_mirror / "www.gutenberg.org/cache/epub/feeds/pg_catalog.csv").read_bytes()
    )
    credits = {entry.book: entry.authors for entry in catalogue}
    table = pd.DataFrame(
        row for book in chosen for row in clean_book(book, files[book].read_bytes()).rows(book)
    )
    pairs, report = make_pairs(table, credits, PairSettings(), seed=13)

    assert report["pairs"]["dropped"]["copy"] > 0
    openings = pairs["first"].str.lower().str.replace(r"\W", "", regex=True).str[:80]
    assert pairs.groupby(openings).split.nunique().max() == 1
    people = pairs.assign(person=pairs.book.map(credits).str.findall(r"(?:^|; )([^,;]+, \w)")).explode(
        "person"
    )
    assert people.groupby("person").split.nunique().max() == 1
