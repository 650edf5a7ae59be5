import csv

import pytest

from tropeline.core.errors import TropelineError
from tropeline.order.authors import writers
from tropeline.sources.manifest import Manifest
from tropeline.sources.own import TableSettings, own_books, own_corpus
from tropeline.sources.tagged import read_tagged


def table(folder, rows):
    with (folder / "tags.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return folder / "tags.csv"


@pytest.mark.parametrize(
    "cells",
    [
        ["Noir,Heist", "Noir", "Heist", ""],
        ["NOIR ; Heist;", "Noir", " Heist|heist", ""],
        ["Noir, Heist\n", "Noir;", "Heist", " "],
        ["['Noir', 'Heist']", '["Noir"]', "['Heist']", "[]"],
    ],
)
def test_tags_as_people_type_them(tmp_path, cells):
    rows = read_tagged(
        table(tmp_path, [("Plot", "Genres"), *(("Ann runs.", cell) for cell in [*cells, "Noir"])])
    )
    assert [row.tags for row in rows] == [["Heist", "Noir"], ["Noir"], ["Heist"], [], ["Noir"]]


def test_a_tag_keeps_its_comma_where_semicolons_part_tags_and_a_remake_keeps_its_row(tmp_path):
    rows = read_tagged(
        table(tmp_path, [("title", "text", "tags"), ("Heat", "A.", "Oh, Crap!; Noir"), ("Heat", "B.", "")])
    )
    assert [(row.id, row.tags) for row in rows] == [("Heat", ["Noir", "Oh, Crap!"]), ("Heat (2)", [])]


def test_rare_tags_and_unreadable_rows_are_reported_and_given_splits_stay(tmp_path, capsys):
    rows = [
        ("007", "Ann runs.", "noir; rare", "Train"),
        ("b", "Bob runs.", "noir", "train"),
        ("c", "", "noir", "dev"),
    ]
    path = table(tmp_path, [("id", "text", "tags", "split"), *rows, ("d", "Run.", "rare", "test")])
    corpus = own_corpus(path, TableSettings(min_examples=2), 0, Manifest())
    assert [trope.name for trope in corpus.tropes] == ["noir"]
    assert [(film.id, film.split) for film in corpus.films] == [
        ("007", "train"),
        ("b", "train"),
        ("d", "test"),
    ]
    told = capsys.readouterr().err
    assert "rare (1)" in told and "id c is left out" in told


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([("text", "x"), ("A.", "a")], "no column 'tags'"),
        ([("text", "tags", "split"), ("A.", "a", "later")], "line 2: the split"),
    ],
)
def test_a_table_that_cannot_be_used_names_the_cause(tmp_path, rows, cause):
    with pytest.raises(TropelineError, match=cause):
        read_tagged(table(tmp_path, rows))


def test_a_subfolder_is_one_author_and_any_other_story_is_its_own(tmp_path):
    (tmp_path / "Roe, Ann").mkdir()
    for name in ("Roe, Ann/a.txt", "Roe, Ann/b.txt", "draft.txt", "unknown.md"):
        (tmp_path / name).write_bytes("One.\r\nTwo.".encode("utf-16"))
    books = list(own_books(tmp_path, Manifest()))
    keys = [writers(book["authors"])[0].keys[0] for book in books]
    assert keys[0] == keys[1] and len(set(keys)) == 3
    assert {book["content"] for book in books} == {b"One.\n\nTwo."}


def test_one_stray_semicolon_does_not_glue_the_other_rows_tags(tmp_path):
    rows = read_tagged(table(tmp_path, [("text", "tags"), ("A.", "a, b"), ("B.", "b, c\n"), ("C.", "d; e")]))
    assert [row.tags for row in rows] == [["a", "b"], ["b", "c"], ["d", "e"]]


def test_a_table_of_stories_keeps_each_authors_together(tmp_path):
    table(tmp_path, [("story", "Author"), ("A.", "Ann Roe"), ("B.", "Al Roe"), ("C.", "ann roe")])
    keys = [writers(book["authors"])[0].keys for book in own_books(tmp_path, Manifest())]
    assert keys[0] == keys[2] != keys[1]
