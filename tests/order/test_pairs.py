import random
from itertools import pairwise

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tropeline.core.errors import TropelineError
from tropeline.order.authors import writers
from tropeline.order.copies import find_repeats
from tropeline.order.pairs import PairSettings, make_pairs

NAMES = [f"{letter}ford, Ann" for letter in "BCDFGHJKLMNP"]


def paragraph(seed, sentences=3, words=10):
    draw = random.Random(str(seed))
    return " ".join(
        "She " + " ".join("".join(draw.choices("bdelmnost", k=6)) for _ in range(words - 1)) + "."
        for _ in range(sentences)
    )


def story(seed, length=6):
    return [paragraph((seed, index)) for index in range(length)]


def pair_up(*books, seed=13, **settings):
    """Pairs (credits, passage, ...) books, numbered from 0, beside a dozen unrelated ones."""
    books = [*books, *((name, story(name)) for name in NAMES)]
    rows = [
        (book, passage, text)
        for book, (_, *passages) in enumerate(books)
        for passage, texts in enumerate(passages)
        for text in texts
    ]
    table = pd.DataFrame(rows, columns=["book", "passage", "text"])
    return make_pairs(table, dict(enumerate(book[0] for book in books)), PairSettings(**settings), seed)


def test_each_adjacent_pair_comes_in_both_orders_and_none_spans_a_break():
    a, b, c, d = story(0, 4)
    pairs, _ = pair_up(("Roy, Ann, 1850-1920", [a, b], [c, d]))
    assert pairs[pairs.book == 0][["pair", "author", "first", "second", "in_order"]].to_numpy().tolist() == [
        [0, "Roy, Ann", a, b, True],
        [0, "Roy, Ann", b, a, False],
        [1, "Roy, Ann", c, d, True],
        [1, "Roy, Ann", d, c, False],
    ]


@pytest.mark.parametrize(
    ("sentences", "words", "reason"),
    [
        (4, 5, None),
        (3, 6, "words"),
        (50, 10, None),
        (51, 10, "words"),
        (2, 20, "sentences"),
        (61, 3, "sentences"),
    ],
)
def test_a_paragraph_out_of_limits_takes_its_pairs_along(sentences, words, reason):
    pairs, report = pair_up(("Roy, Ann", [paragraph(1), paragraph(2, sentences, words), paragraph(3)]))
    dropped = {why: count for why, count in report["pairs"]["dropped"].items() if count}
    assert dropped == ({reason: 2} if reason else {})
    assert (pairs.book == 0).sum() == (0 if reason else 4)


@pytest.mark.parametrize(
    "other",
    [
        "Roé, Ann Mary, -1920",
        "ROE, A. M. (Ann Mary), Lady",
        "Ann de Roe",
        "Rowe, Anna, 1850-1920",
        "Lee, Bob; Roe, Ann [Translator]",
        "Lee, Bob [Editor]; Roe, Ann [Contributor]",
    ],
)
def test_an_author_is_in_one_split_in_any_spelling_or_role(other):
    seen = set()
    for seed in range(8):
        pairs, _ = pair_up(
            ("Roe, Ann, 1850-1920", story(0, 3)), (other, story(1, 3)), seed=seed, test_share=0.4
        )
        (split,) = set(pairs.split[pairs.book < 2])
        seen.add(split)
    assert len(seen) > 1


def test_illustrators_and_the_unnamed_are_no_writers():
    assert [writer.name for writer in writers("Lee, Bob [Illustrator]; Anonymous; Saki, 1870-1916")] == [
        "Saki"
    ]
    pairs, report = pair_up(("Various", story(0)), ("", story(1)))
    assert pairs.book.min() == 2
    assert report["pairs"]["dropped"]["no_named_author"] == 10


def test_another_edition_loses_its_copies_and_shares_the_split():
    reprint = [text.replace(".", "!").replace("She", "He", 1) for text in story(0, 4)]
    for seed in range(8):
        books = ("Roy, Ann", story(0, 4)), ("Lee, Bob", reprint, story(1, 2))
        pairs, report = pair_up(*books, seed=seed, test_share=0.4)
        assert report["pairs"]["dropped"]["copy"] == 3
        assert pairs.split[pairs.book < 2].nunique() == 1


def test_a_stock_phrase_is_no_copy_and_does_not_hide_the_original():
    phrase = "and so they all went home again"
    repeats = find_repeats([phrase, f"{paragraph(1)} {phrase}", f"{paragraph(1)} {phrase}", "Yes.", "YES!"])
    assert repeats.share.round(1).tolist() == [0, 0.1, 1, 0, 1]
    assert repeats.source.tolist() == [0, 0, 1, 3, 3]


def test_caps_spread_over_authors_and_keep_the_splits():
    prolific = ("Roy, Ann", story(0, 100))
    everything, _ = pair_up(prolific)
    authors = everything.author[everything.split == "train"].nunique()
    pairs, report = pair_up(prolific, caps={"train": 2 * authors, "test": 1000})
    assert set(pairs.author[pairs.in_order & (pairs.split == "train")].value_counts()) == {2}
    assert set(zip(pairs.book, pairs.split, strict=True)) == set(
        zip(everything.book, everything.split, strict=True)
    )
    counts = report["pairs"]
    assert counts["adjacent"] - sum(counts["dropped"].values()) == counts["kept"] == len(pairs) / 2


@settings(max_examples=15)
@given(st.lists(st.lists(st.lists(st.booleans(), max_size=5), max_size=3), max_size=3), st.integers(0, 99))
def test_pairs_are_just_the_neighbours_within_limits_and_no_book_is_in_two_splits(shapes, seed):
    """A shape says, for each book, passage and place, whether the paragraph is long enough."""
    books = [
        [[paragraph((b, p, n), 3 if long else 1) for n, long in enumerate(one)] for p, one in enumerate(book)]
        for b, book in enumerate(shapes)
    ]
    pairs, _ = pair_up(*(("Roy, Ann", *book) for book in books), seed=seed)
    neighbours = [both for book in books for passage in book for both in pairwise(passage)]
    expected = [(a, b) for a, b in neighbours if a.count(".") == b.count(".") == 3]
    rows = pairs[pairs.book < len(books)][["first", "second", "in_order"]].itertuples(index=False, name=None)
    assert sorted(rows) == sorted(row for a, b in expected for row in ((a, b, True), (b, a, False)))
    assert pairs.groupby("author").split.nunique().max() == 1


def test_the_seed_alone_decides():
    assert pair_up()[0].equals(pair_up()[0])
    assert not pair_up()[0].split.equals(pair_up(seed=14)[0].split)


def test_three_authors_fill_three_splits_and_fewer_are_refused():
    table = pd.DataFrame(
        [(book, 0, text) for book in range(3) for text in story(book, 2 + 9 * book)],
        columns=["book", "passage", "text"],
    )
    credits = dict(enumerate(NAMES[:3]))
    assert make_pairs(table, credits, PairSettings(), 13)[0].split.nunique() == 3
    for too_few in (table[table.book < 2], table[:0]):
        with pytest.raises(TropelineError, match="needs pairs from 3 unrelated authors"):
            make_pairs(too_few, credits, PairSettings(), 13)


@pytest.mark.parametrize(
    "settings", [{"min_words": 501}, {"test_share": 0}, {"validation_share": 0.9}, {"max_repeated": 1}]
)
def test_impossible_settings_are_refused_by_name(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        PairSettings(**settings)
