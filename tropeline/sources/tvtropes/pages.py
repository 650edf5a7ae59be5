"""Reads one page of TVTropes: what kind it is, and which tropes it lists as its own."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from bs4 import BeautifulSoup, Tag, UnicodeDammit
from bs4.element import NavigableString

from tropeline.sources.tvtropes.names import YEAR, linked_page

Kind = Literal[
    "film",
    "film-subpage",
    "redirect",  # asked for as a film, and served under another name
    "disambiguation",
    "main",  # a trope, or an index of them
    "index",  # the list of all film pages
    "other",
    "missing-article",
    "inexact-title",  # missing, but other namespaces have the name
    "cut-page",  # deleted by the site's staff
    "error",  # no page of the wiki
]
# The site says these with status 200, at the top of an otherwise empty article.
NOTICES: dict[Kind, str] = {
    "inexact-title": "Inexact title.",
    "missing-article": "We don't have an article named",
    "cut-page": "This page was cut",
}
SUBPAGE = re.compile(r"(?!Main/)\w+/(Tropes[A-Z]|(\w*Tropes)?(Numbers?|[A-Z\d])To[A-Z])")
DISAMBIGUATION = re.compile(r"\b(link|wick)\b[^.]{0,40} (led|brought|sent) you (here|to this page)")
UNSEEN = "script, style, .notelabel, .inlinefolder, [style*='display:none'], [style*='display: none']"


@dataclass(frozen=True)
class Page:
    kind: Kind
    name: str  # `Namespace/Name`, as the page calls itself
    title: str = ""
    lead: str = ""  # the first paragraph: a trope's definition
    years: list[int] = field(default_factory=list)  # those named in the introduction
    tropes: list[str] = field(default_factory=list)  # page names, such as "BigBad"
    subpages: list[str] = field(default_factory=list)  # those with more of its tropes, and not read yet
    listed: list[str] = field(default_factory=list)  # the pages that an index or a disambiguation offers
    page_count: int = 1  # of an index

    def joined(self, subpages: dict[str, "Page"]) -> "Page":
        """This page, with the tropes of those subpages."""
        tropes = _distinct(trope for page in (self, *subpages.values()) for trope in page.tropes)
        return replace(self, tropes=tropes, subpages=[name for name in self.subpages if name not in subpages])


def read_page(path: str | Path) -> Page:
    """A saved page, joined with its subpages where they are saved too, as `../Namespace/Name`."""
    path = Path(path).absolute()
    page = parse_page(path.read_bytes(), f"{path.parent.name}/{path.stem}")
    saved = {name: file for name in page.subpages if (file := path.parent.parent / name).is_file()}
    subpages = {name: parse_page(file.read_bytes(), name) for name, file in saved.items()}
    return page.joined({name: subpage for name, subpage in subpages.items() if subpage.tropes})


def parse_page(content: bytes, asked: str) -> Page:
    """`asked` is the name under which the page was requested."""
    if b"main-article" not in content:
        return Page("error", asked)
    # Some pages declare UTF-8 and hold Windows-1252.
    soup = BeautifulSoup(UnicodeDammit(content, ["utf-8", "windows-1252"]).unicode_markup or "", "lxml")
    if (article := soup.find(id="main-article")) is None:
        return Page("error", asked)
    for unseen in article.select(UNSEEN):
        unseen.extract()
    address = _attribute(soup, "meta[property='og:url']", "content")
    name = linked_page(address) or asked

    if "pagelist_" in address + asked:
        count = _attribute(soup, "[data-total-pages]", "data-total-pages")
        return Page("index", name, listed=_links(article.select("td a")), page_count=int(count or 1))
    opening = _text(article)[:100].replace("’", "'")
    for kind, notice in NOTICES.items():
        if notice in opening:
            return Page(kind, name, listed=_links(article.select("li a")))
    return _read_article(soup, article, name, asked)


def _read_article(soup: BeautifulSoup, article: Tag, name: str, asked: str) -> Page:
    introduction, body = _list_items(article)
    tropes = _tropes(body) or _tropes(introduction)
    listed = [page for item in introduction + body for page in _opening_links(item)]
    subpages = [page for page in listed if SUBPAGE.fullmatch(page)]
    if not tropes:
        subpages = [page for page in _links(article.select("a")) if SUBPAGE.fullmatch(page)]

    paragraphs = [text for paragraph in article.find_all("p", recursive=False) if (text := _text(paragraph))]
    prose = " ".join([*paragraphs, *article.find_all(string=True, recursive=False)])
    offers_films = name.startswith("Film/") and any(page.startswith("Film/") for page in listed)
    if DISAMBIGUATION.search(prose) or (offers_films and not tropes and not subpages):
        return Page("disambiguation", name, listed=listed)
    kind = _kind(name, asked)
    return Page(
        kind,
        name,
        title=_title(soup),
        lead=paragraphs[0] if paragraphs else "",
        years=[int(year) for year in re.findall(rf"\b{YEAR}\b", prose)],
        tropes=tropes,
        subpages=[] if kind == "film-subpage" else list(dict.fromkeys(subpages)),
    )


def _title(soup: BeautifulSoup) -> str:
    if (heading := soup.select_one("h1.entry-title")) is None:
        return ""
    for namespace_or_alias in heading.select("strong, .aka-title"):
        namespace_or_alias.extract()
    return _text(heading).removesuffix(" »")


def _kind(name: str, asked: str) -> Kind:
    if SUBPAGE.fullmatch(name):
        return "film-subpage"
    if asked.startswith("Film/") and name.casefold() != asked.casefold():
        return "redirect"
    return "film" if name.startswith("Film/") else "main" if name.startswith("Main/") else "other"


def _list_items(article: Tag) -> tuple[list[Tag], list[Tag]]:
    """The top-level items before and after the first rule or heading, which ends the introduction."""
    introduction: list[Tag] = []
    body: list[Tag] = []
    items = introduction
    for element in article.find_all(["li", "hr", "h1", "h2", "h3"]):
        if element.name != "li":
            items = body
        elif len(element.find_parents(["ul", "ol"])) == 1:
            items.append(element)
    return introduction, body


def _opening_links(item: Tag) -> Iterator[str]:
    """The pages linked at the very start of a list item: one, or several as in `A / B: ...`."""
    last, expecting = None, True
    for text in item.descendants:
        if isinstance(text, Tag) and text.name in ("ul", "ol"):
            return
        if type(text) is not NavigableString or not text.strip(' \t\r\n\xa0"“”'):
            continue
        link = text.find_parent("a")
        if link is None and last is not None and text.strip() == "/":
            expecting = True
        elif link is not None and expecting:
            yield from _links([link])
            last, expecting = link, False
        elif link is None or link is not last:
            return


def _tropes(items: list[Tag]) -> list[str]:
    pages = (page for item in items for page in _opening_links(item))
    return _distinct(page.removeprefix("Main/") for page in pages if page.startswith("Main/"))


def _distinct(names: Iterable[str]) -> list[str]:
    """One of each name, in order. Of `Bigbad` and `BigBad`, the one with the capital stays."""
    spellings: dict[str, str] = {}
    for name in names:
        spellings[name.casefold()] = min(name, spellings.get(name.casefold(), name))
    return list(spellings.values())


def _links(anchors: Iterable[Tag]) -> list[str]:
    return [page for anchor in anchors if (page := linked_page(str(anchor.get("href", ""))))]


def _attribute(soup: BeautifulSoup, selector: str, name: str) -> str:
    return str(tag.get(name, "")) if (tag := soup.select_one(selector)) else ""


def _text(tag: Tag) -> str:
    return " ".join(tag.get_text().split())
