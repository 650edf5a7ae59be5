"""Fetches pages, so that a notice, an error page or half a page never passes for an article."""

from functools import partial

from tropeline.sources.manifest import Manifest
from tropeline.sources.tvtropes.names import WIKI
from tropeline.sources.tvtropes.pages import NOTICES, Page, parse_page
from tropeline.sources.web.client import Client
from tropeline.sources.web.failures import UnavailableError

FILM_INDEX = "https://tvtropes.org/pmwiki/pagelist_having_pagetype_in_namespace.php?n=Film&t=work&page="
MAX_PAGE_BYTES = 8 * 2**20


class Site:
    def __init__(self, client: Client, manifest: Manifest) -> None:
        self._client, self._manifest = client, manifest

    def page(self, name: str) -> Page:
        return self._client.get(WIKI + name, partial(_accept, name), max_bytes=MAX_PAGE_BYTES)

    def recorded_page(self, name: str, *, is_guess: bool = False) -> Page:
        """A page whose loss counts against the crawl, unless its name is a guess that proves wrong."""
        try:
            page = self.page(name)
        except UnavailableError as error:
            if not (is_guess and error.outcome == "missing"):
                self._manifest.lose("page", name, WIKI + name, error)
            raise
        self._manifest.add("page", name, WIKI + name)
        return page

    def with_subpages(self, page: Page) -> Page:
        """All of a film's tropes, or an error: part of them would be wrong labels."""
        subpages = {}
        for name in page.subpages:
            try:
                subpages[name] = self.recorded_page(name)
            except UnavailableError as error:
                raise UnavailableError(error.outcome, f"its subpage {name}: {error.reason}") from None
        return page.joined(subpages)

    def film_index(self) -> list[str]:
        """The names of all film pages, or of as many as a mirror lists."""
        names: list[str] = []
        number = count = 1
        while number <= count:
            url = f"{FILM_INDEX}{number}"
            try:
                page = self._client.get(url, partial(_accept, url), max_bytes=MAX_PAGE_BYTES)
            except UnavailableError as error:
                if error.may_pass:  # going on would match titles without knowing their rivals
                    raise
                self._manifest.lose("index", str(number), url, error)
            else:
                self._manifest.add("index", str(number), url)
                names += page.listed
                count = max(count, page.page_count)
            number += 1
        return names


def _accept(name: str, content: bytes) -> Page:
    page = parse_page(content, name)
    if page.kind == "error":
        raise UnavailableError("damaged", "an error page in place of the article")
    if b"</html>" not in content.lower():
        raise UnavailableError("damaged", "the page was cut off")
    if page.kind in NOTICES:
        others = f"; the site has {', '.join(page.listed)}" if page.listed else ""
        raise UnavailableError("missing", f"{page.kind}{others}")
    return page
