from collections import Counter
from types import SimpleNamespace

import pytest

from tropeline.core.errors import TropelineError
from tropeline.sources.manifest import Manifest
from tropeline.sources.mpst import Synopsis
from tropeline.sources.tvtropes.corpus import CorpusSettings, build_corpus, split_films
from tropeline.sources.tvtropes.names import WIKI
from tropeline.sources.tvtropes.site import FILM_INDEX
from tropeline.sources.web.client import Client, CrawlSettings


def film(title, year=None, page="", id=None):
    return Synopsis(id or title, title, f"The plot of {id or title}.", year, page)


@pytest.fixture
def wiki(server, page):
    """A site that has one film, Anchor, to begin with."""

    def add(name, *items, at=None, **parts):
        server.serve(WIKI + (at or name), page(name, *items, **parts))

    def index(*pages):
        for number, names in enumerate(pages, 1):
            cells = "".join(f"<tr><td>{page.link(f'Film/{name}')}</td></tr>" for name in names)
            table = f'<table>{cells}</table><nav data-total-pages="{len(pages)}"></nav>'
            server.serve(f"{FILM_INDEX}{number}", page("", intro=table))

    def crawl(*films, max_missing=1, **settings):
        manifest, settings = Manifest(), CorpusSettings(**{"max_unmatched": 1} | settings)
        with Client(CrawlSettings(max_missing=max_missing)) as client:
            corpus = build_corpus(client, [film("Anchor"), *films], settings, 13, manifest)
        entries = [entry for entry in manifest.entries if entry.kind == "film"][1:]
        return SimpleNamespace(
            films={film.id: film for film in corpus.films},
            tropes=corpus.tropes,
            outcomes=[entry.outcome for entry in entries],
            details=[entry.detail for entry in entries],
        )

    add("Film/Anchor", "BigBad")
    add(
        "Main/BigBad",
        intro="<div class='indent'>A quote.</div><p></p><p>The top villain.</p>",
        title="Big Bad",
    )
    return SimpleNamespace(add=add, index=index, crawl=crawl)


def test_a_title_is_found_by_index_name_or_redirect(wiki, server):
    wiki.index(["Anchor"], ["UpTownGirl"])
    for name in ("UpTownGirl", "Unlisted", "NewName"):
        wiki.add(f"Film/{name}", "BigBad")
    server.serve(f"{WIKI}Film/OldName", (302, {"Location": f"{WIKI}Film/NewName?from=Film.OldName"}))
    server.replies[f"{WIKI}Film/NewName?from=Film.OldName"] = server.replies[f"{WIKI}Film/NewName"]
    result = wiki.crawl(film("Uptown Girl"), film("Unlisted"), film("Old Name"))
    assert set(result.films) == {"Anchor", "UpTownGirl", "Unlisted", "NewName"}
    assert result.films["NewName"].text == "The plot of Old Name."


@pytest.mark.parametrize(
    ("synopsis", "outcome", "found"),
    [
        (film("Tide"), "ambiguous", None),
        (film("Tide", 1960), "ok", "Tide1960"),
        (film("Tide", 2011), "ok", "Tide2010"),
        (film("Tide", 1985), "remake", None),
        (film("Tide", page=f"{WIKI}Film/Tide2010"), "ok", "Tide2010"),
        (film("Tide", page="no such name"), "missing", None),
        (film("Lone"), "ambiguous", None),
        (film("Dune Road"), "ok", "DuneRoad"),
        (film("Dune Road", 1971), "ok", "DuneRoad"),
        (film("Dune Road", 2020), "remake", None),
        (film("Runner 2049", 2017), "ok", "Runner2049"),
        (film("Novel"), "other-medium", None),
        (film("Novel", page="Literature/Novel"), "ok", "Literature/Novel"),
        (film("Fork"), "ambiguous", None),
        (film("Stub"), "no-tropes", None),
        (film("Unwritten"), "missing", None),
        (film("Unknown"), "missing", None),
        (film("東京"), "missing", None),
        (Synopsis("blank", "Dune Road", ""), "no-synopsis", None),
    ],
)
def test_a_doubtful_title_is_reported_and_never_guessed(wiki, synopsis, outcome, found):
    wiki.index(["Tide1960", "Tide2010", "Lone2023", "Runner2049"])
    for name in ("Tide1960", "Tide2010", "Lone2023", "Runner2049"):
        wiki.add(f"Film/{name}", "BigBad")
    wiki.add("Film/DuneRoad", "BigBad", intro="<p>A 1971 film.</p>")
    wiki.add("Literature/Novel", "BigBad")
    wiki.add("Literature/Novel", "BigBad", at="Film/Novel")
    wiki.add("Film/Fork", "Film/Fork1950", "Series/Fork")
    wiki.add("Film/Stub")
    wiki.add("Film/Unwritten", intro="<div>We don't have an article named Film/Unwritten.</div>")
    result = wiki.crawl(synopsis)
    assert (result.outcomes, set(result.films) - {"Anchor"}) == ([outcome], {found} - {None})


@pytest.mark.parametrize(
    ("intro", "outcomes"),
    [
        ("Red Door is a 2013 remake of the 1976 film.", ["remake", "ok", "ambiguous"]),
        ("A remake of the 1976 film, released in 2013.", ["remake", "ok", "ambiguous"]),
        ("This is a remake of the 1976 film.", ["ambiguous"] * 3),
        ("Red Door is a 1976 film. A remake came out in 2013.", ["ok", "remake", "ok"]),
        ("Red Door is a 1976 film that got a remake in 2013.", ["ok", "remake", "ok"]),
        ("Set in 1976, Red Door is a 2013 film.", ["remake", "ok", "ok"]),
    ],
)
def test_only_a_pages_own_year_counts(wiki, intro, outcomes):
    wiki.add("Film/RedDoor", "BigBad", intro=f"<p>{intro}</p>")
    assert [wiki.crawl(film("Red Door", year)).outcomes[0] for year in (1976, 2013, None)] == outcomes


def test_a_page_goes_to_one_film_at_most(wiki):
    wiki.add("Film/Twin", "BigBad")
    wiki.add("Film/Anchor", "BigBad", at="Film/AnchorReturns")
    result = wiki.crawl(film("Twin", id="old"), film("Twin", id="new"), film("Anchor Returns"))
    assert (result.outcomes, list(result.films)) == (["ambiguous"] * 3, ["Anchor"])
    result = wiki.crawl(film("Twin", id="old"), film("Twin", page="Twin", id="new"))
    assert result.films["Twin"].text == "The plot of new."


def test_a_film_that_lacks_a_subpage_is_lost_whole(wiki):
    wiki.add("Film/Long", "Long/TropesAToL", "Long/TropesMToZ")
    wiki.add("Long/TropesAToL", "BigBad")
    assert wiki.crawl(film("Long")).details == ["Long: its subpage Long/TropesMToZ: HTTP 404"]
    with pytest.raises(TropelineError, match=r"1 of 4 pages are missing.*TropesMToZ"):
        wiki.crawl(film("Long"), max_missing=0.02)
    wiki.add("Long/TropesMToZ", "PapaWolf")
    assert wiki.crawl(film("Long")).films["Long"].tropes == ["Big Bad", "Papa Wolf"]


@pytest.mark.parametrize("spoil", [lambda content: content[:-30], lambda _: b"<Error>Denied</Error>"])
def test_half_a_page_or_an_error_page_is_no_film_and_is_not_cached(wiki, server, page, spoil):
    server.serve(f"{WIKI}Film/X", spoil(page("Film/X", "BigBad", "PapaWolf")))
    assert wiki.crawl(film("X")).outcomes == ["damaged"]
    wiki.add("Film/X", "BigBad")
    assert wiki.crawl(film("X")).outcomes == ["ok"]


def test_titles_without_a_page_have_their_own_limit(wiki):
    assert wiki.crawl(film("Unknown"), max_missing=0, max_unmatched=0.5).outcomes == ["missing"]
    with pytest.raises(TropelineError, match=r"1 of 2 titles.*max_unmatched allows 40%"):
        wiki.crawl(film("Unknown"), max_unmatched=0.4)


@pytest.fixture
def choose(wiki):
    wiki.add("Film/A", "Bigbad", "ShoutOut", "ChekhovsGun", "Vague")
    wiki.add("Film/B", "ArchVillain", "ShoutOut", "ChekhovsGun", "Vague")
    wiki.add("Film/C", "ShoutOut", "PapaWolf", "Vague")
    wiki.add("Main/BigBad", intro="<p>The top villain.</p>", title="Big Bad", at="Main/ArchVillain")
    wiki.add("Main/ChekhovsGun", title="Chekhov's Gun")
    wiki.add("Main/Vague", "BigBad", intro="<p>If a link led you here, please mend it.</p>")
    return lambda **settings: wiki.crawl(*map(film, "ABC"), **settings)


def test_aliases_are_merged_before_tropes_are_counted(choose):
    result = choose(top=1, categories={"Character": ("arch villain",)})
    assert result.tropes == [("Big Bad", "Character", "The top villain.")]
    assert result.films["B"].tropes == ["Big Bad", "Chekhov's Gun", "Shout Out"]


def test_include_and_exclude(choose):
    result = choose(top=2, exclude=("Shout-Out",), include=("Papa Wolf",))
    assert [trope.name for trope in result.tropes] == ["Big Bad", "Chekhov's Gun", "Papa Wolf"]
    with pytest.raises(TropelineError, match="included trope Papa Wlof"):
        choose(include=("Papa Wlof",))


def test_a_selected_trope_without_its_page_counts_as_missing(choose):
    with pytest.raises(TropelineError, match=r"1 of 2 tropes are missing.*ShoutOut"):
        choose(top=2, max_missing=0.02)


def test_the_split_follows_the_seed_and_not_the_order():
    ids, settings = [f"Film{number}" for number in range(100)], CorpusSettings()
    splits = split_films(ids, settings, 13)
    assert Counter(splits.values()) == {"train": 72, "validation": 13, "test": 15}
    assert splits == split_films(ids[::-1], settings, 13) != split_films(ids, settings, 14)
