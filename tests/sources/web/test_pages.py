import os
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tropeline.core.errors import TropelineError
from tropeline.sources.tvtropes import read_page
from tropeline.sources.tvtropes.names import key, wiki_word
from tropeline.sources.tvtropes.pages import parse_page

WIKI = "tvtropes.org/pmwiki/pmwiki.php"


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return save


def test_two_spellings_are_one_trope_and_an_index_in_the_introduction_is_none(page, save):
    intro = f"<p>One of the {page.link('FilmsOfThe1990s')}.</p><ul><li>{page.link('HeistFilms')}</li></ul>"
    assert read_page(save("Film/X", page("Film/X", "Bigbad", "BigBad", intro=intro))).tropes == ["BigBad"]


def test_only_links_that_open_a_top_level_item_count(page):
    link = page.link
    items = [
        f"{link('Own')}: unlike {link('Mentioned')}<ul><li>{link('Nested')}</li></ul>",
        f"{link('First')} / {link('Second')}/<em>{link('Third')}</em>: all three",
        f"Plain words before {link('Late')}",
        f"<span style='display:none'>invoked</span>{link('Invoked')}",
        f"{link('Creator/JoSmith')} as {link('TheHero')}",
        f"{link('Quoted')}<div class='indent'>{link('Speaker')}</div>",
        f"<ul><li>{link('Orphan')}</li></ul>",
        "<a href='https://elsewhere.example/pmwiki/pmwiki.php/Main/Foreign'>Foreign</a>",
    ]
    tropes = parse_page(page("Film/X", *items), "Film/X").tropes
    assert tropes == ["Own", "First", "Second", "Third", "Invoked", "Quoted"]


def test_a_film_has_the_tropes_of_its_subpages(page, save):
    path = save("Film/X2012", page("Film/X2012", "X/TropesAToL", "X/TropesMToZ", "X/TieIns"))
    save("X/TieIns", page("X/TieIns", "Merchandise"))
    save("X/TropesAToL", page("X/TropesAToL", "BigBad", intro=page.link("X/TropesMToZ")))
    assert read_page(path).subpages == ["X/TropesMToZ"]
    save("X/TropesMToZ", page("X/TropesMToZ", "PapaWolf"))
    assert (read_page(path).tropes, read_page(path).subpages) == (["BigBad", "PapaWolf"], [])


def test_another_works_subpage_is_not_followed(page):
    content = page("Film/X", f"{page.link('BigBad')}: as in {page.link('Y/TropesAToL')}")
    assert parse_page(content, "Film/X").subpages == []


def article(page, html):
    """Film/X, where `[Name]` is a link."""
    html = re.sub(r"\[(.+?)\]", lambda name: page.link(name[1]), html)
    return parse_page(f'<div id="main-article">{html}</div>'.encode(), "Film/X")


INDEX, EXAMPLE = "<ul><li>[FilmsOfThe1990s]</li></ul>", "<ul><li>[BigBad]: Bob.</li></ul>"


@pytest.mark.parametrize(
    ("html", "tropes"),
    [
        (f"{INDEX}<hr><ul><li>[X/TropesAToL]</li></ul>", []),
        (f"{INDEX}<hr>", []),
        (f"<h2>Cast</h2>{INDEX}<hr><h2>Tropes</h2>{EXAMPLE}", ["BigBad"]),
        (f"{EXAMPLE}<hr>{INDEX}", ["BigBad"]),
        (f"<hr>{EXAMPLE}<hr>{INDEX}", ["BigBad"]),
        (f"{INDEX}<p>Tropes:</p>{EXAMPLE}", ["BigBad"]),
        (f"<hr>{EXAMPLE}<hr><ul><li>[PapaWolf]: Cy.</li></ul>", ["BigBad", "PapaWolf"]),
    ],
)
def test_an_index_is_no_trope_wherever_it_is_listed(page, html, tropes):
    assert article(page, html).tropes == tropes


@pytest.mark.parametrize(
    ("html", "subpages"),
    [
        (f"<hr><p>[Y/TropesAToL] | [Y/TropesMToZ]</p>{EXAMPLE}", ["Y/TropesAToL", "Y/TropesMToZ"]),
        (f"<hr><ul><li>[Y/TropesAToL] | [Y/TropesMToZ]</li></ul>{EXAMPLE}", ["Y/TropesAToL", "Y/TropesMToZ"]),
        ("<hr><ul><li>[Y/TropesAtoL]</li><li>[TropesMToZ/Y]</li></ul>", ["Y/TropesAtoL", "TropesMToZ/Y"]),
        ("<p>Its tropes are in [X/TropesAToZ].</p><hr>", ["X/TropesAToZ"]),
        ("<p>A film. See [Other/TropesAToL].</p><hr>", []),
    ],
)
def test_a_films_own_subpages_are_found_in_any_layout(page, html, subpages):
    assert article(page, html).subpages == subpages


def test_a_notice_counts_below_a_banner_but_not_in_an_example(page):
    banner, notice = f"<p>{'Join us today. ' * 9}</p>", "We don't have an article named"
    assert article(page, f"{banner}<p>{notice} Film/X</p>").kind == "missing-article"
    assert article(page, f"{banner}<hr><ul><li>[BigBad]: {notice} Bob.</li></ul>").kind == "film"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TropelineError, match=r"Cannot read .*nowhere"):
        read_page(tmp_path / "nowhere")


def test_windows_bytes_in_a_page_that_declares_utf8(page):
    content = page("Main/X", intro="<p>A naïve señor’s crème.</p>").decode().encode("cp1252")
    assert parse_page(content, "Main/X").lead == "A naïve señor’s crème."


@given(st.lists(st.sampled_from([b"<ul>", b"<li>", b"</ul>", b"<hr>", b"<a>", b"/", b"\x81\xff", b"<p>x"])))
def test_broken_markup_has_no_tropes(parts):
    assert parse_page(b'<div id="main-article">' + b"".join(parts), "Film/X").tropes == []


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Another Man's Poison", "AnotherMansPoison"),
        ("Amélie", "Amelie"),
        ("Ann + Bob", "AnnAndBob"),
        ("48 Hrs.", "FortyEightHrs"),
        ("Another 48 Hrs.", "Another48Hrs"),
        ("101 Geese & a Fox", "OneHundredOneGeeseAndAFox"),
        ("*batteries not included", "BatteriesNotIncluded"),
    ],
)
def test_titles_become_page_names(title, name):
    assert wiki_word(title) == name
    assert key(title) == key(name.lower())


def test_the_saved_pages_are_told_apart(real_mirror):
    paths = [path for path in (real_mirror / "tvtropes.org").rglob("*") if path.is_file()]
    pages = {os.path.relpath(path, real_mirror / WIKI): read_page(path) for path in paths}
    assert Counter(page.kind for page in pages.values()) == {
        "film": 93,
        "main": 21,
        "redirect": 10,
        "film-subpage": 4,
        "other": 3,
        "missing-article": 3,
        "inexact-title": 3,
        "cut-page": 1,
        "error": 1,
        "index": 1,
    }
    assert all(page.tropes or page.subpages for page in pages.values() if page.kind == "film")
    parts = [page.tropes for page in pages.values() if page.kind == "film-subpage"]
    assert set(pages["Film/TheAvengers2012"].tropes) == set().union(*parts)
    assert min(map(len, parts)) > 100
    assert len(pages["Film/Charro"].tropes) == 10
    (index,) = (page for page in pages.values() if page.kind == "index")
    assert (len(index.listed), index.page_count) == (500, 35)
