"""Finds each film's page. Where a title could mean several works, it says so and does not guess."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from tropeline.sources.manifest import OK
from tropeline.sources.mpst import Synopsis
from tropeline.sources.tvtropes.names import key, linked_page, wiki_word, without_year
from tropeline.sources.tvtropes.pages import Page
from tropeline.sources.tvtropes.site import Site
from tropeline.sources.web.failures import UnavailableError

YEARS_APART = 1  # a premiere and a release often straddle New Year


@dataclass(frozen=True)
class Match:
    synopsis: Synopsis
    outcome: str
    detail: str = ""
    page: Page | None = None


class Matcher:
    def __init__(self, site: Site) -> None:
        self._site = site
        # `Film/Alice1988` stands under "alice1988", and under "alice" with its rivals.
        self._index: dict[str, list[str]] = defaultdict(list)
        for name in sorted(set(site.film_index())):
            word = key(name.partition("/")[2])
            for entry in {word, without_year(word)[0]}:
                self._index[entry].append(name)

    def match(self, synopsis: Synopsis) -> Match:
        if not synopsis.text:
            return Match(synopsis, "no-synopsis", "its plot_synopsis is empty")
        try:
            match = self._stated(synopsis) if synopsis.page else self._by_title(synopsis)
            if match.page is None or match.outcome != OK:
                return match
            page = self._site.with_subpages(match.page)
        except UnavailableError as error:
            return Match(synopsis, error.outcome, error.reason)
        if not page.tropes:
            return Match(synopsis, "no-tropes", "its page lists no tropes", page)
        return replace(match, page=page)

    def _stated(self, synopsis: Synopsis) -> Match:
        """The user's word settles year and medium."""
        name = linked_page(synopsis.page) or synopsis.page
        if not re.fullmatch(r"(\w+/)?[\w-]+", name):
            return Match(synopsis, "missing", f"{name!r} is no page name, as Film/Alien is")
        page = self._site.recorded_page(name if "/" in name else f"Film/{name}")
        return _disambiguation(synopsis, page) or Match(synopsis, OK, "page stated", page)

    def _by_title(self, synopsis: Synopsis) -> Match:
        word, year = wiki_word(synopsis.title), synopsis.year
        if not word or not word.isascii():
            return Match(synopsis, "missing", "its title gives no page name")
        rivals = self._index.get(key(word), [])
        if len(rivals) > 1 and year is None:
            return Match(synopsis, "ambiguous", _could_be(rivals))

        indexed = {name.casefold(): name for name in rivals}
        names = [f"Film/{word}"]
        if year is not None:
            near = [name for name in rivals if _is_near(year, _year_in_name(name, word))]
            names = [*(near if len(near) == 1 else [f"Film/{word}{year}"]), *names]
        names = [indexed.get(name.casefold(), name) for name in names]
        for name in names:
            try:
                page = self._site.recorded_page(name, is_guess=name not in rivals)
            except UnavailableError as error:
                if error.outcome != "missing" or name in rivals or (name == names[-1] and not rivals):
                    raise
            else:
                return _disambiguation(synopsis, page) or _judge(synopsis, page, name, rivals)
        # A year in a page's name means that the title has other bearers, with or without a page.
        return Match(synopsis, "remake" if year else "ambiguous", _could_be(rivals))


def _judge(synopsis: Synopsis, page: Page, asked: str, rivals: list[str]) -> Match:
    if not page.name.startswith("Film/"):
        return Match(synopsis, "other-medium", f"{asked} leads to {page.name}", page)
    if synopsis.year is None:
        if page.is_remake:
            return Match(synopsis, "ambiguous", f"it has no year, and {page.name} is a remake", page)
    else:
        word = wiki_word(synopsis.title)
        year = _year_in_name(page.name, word) or _year_in_name(asked, word) or page.year
        if year and not _is_near(synopsis.year, year):
            return Match(synopsis, "remake", f"of {synopsis.year}, but {page.name} names {year}", page)
        if not year and page.is_remake:
            return Match(
                synopsis, "ambiguous", f"{page.name} is a remake, and gives no year of its own", page
            )
        if not year and len(rivals) > 1:
            return Match(synopsis, "ambiguous", _could_be(rivals))
    return Match(synopsis, OK, f"redirected from {asked}" if page.kind == "redirect" else "", page)


def settle_shared_pages(matches: list[Match]) -> list[Match]:
    """A page goes to one film: the only one that states it, or else the only one whose title it bears."""
    claims: dict[str, list[Match]] = defaultdict(list)
    for match in matches:
        if match.page and match.outcome == OK:
            claims[match.page.name.casefold()].append(match)
    losers = {}
    for claimants in claims.values():
        best = max(map(_strength, claimants))
        winners = [match for match in claimants if _strength(match) == best]
        ids = ", ".join(match.synopsis.id for match in claimants[:10])
        for match in claimants:
            if winners != [match]:
                losers[match.synopsis.id] = replace(match, outcome="ambiguous", detail=f"one page for {ids}")
    return [losers.get(match.synopsis.id, match) for match in matches]


def _strength(match: Match) -> tuple[bool, bool]:
    assert match.page is not None
    word = key(match.page.name.partition("/")[2])
    return bool(match.synopsis.page), key(match.synopsis.title) in (word, without_year(word)[0])


def _disambiguation(synopsis: Synopsis, page: Page) -> Match | None:
    return Match(synopsis, "ambiguous", _could_be(page.listed)) if page.kind == "disambiguation" else None


def _year_in_name(name: str, word: str) -> int | None:
    """None for `Film/BladeRunner2049`, where the number is the title's."""
    return None if name.casefold().endswith(f"/{word.casefold()}") else without_year(name)[1]


def _is_near(year: int, other: int | None) -> bool:
    return other is not None and abs(other - year) <= YEARS_APART


def _could_be(names: list[str]) -> str:
    return f"the site has {', '.join(names)}"
