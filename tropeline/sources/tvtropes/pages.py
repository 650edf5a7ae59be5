"""Reads one page of TVTropes: what kind it is, and which tropes it lists as its own."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from bs4 import BeautifulSoup, Tag, UnicodeDammit
from bs4.element import PageElement

from tropeline.core.errors import TropelineError
from tropeline.sources.tvtropes.lists import (
    SUBPAGE,
    distinct,
    has_examples,
    links,
    listed_pages,
    own_subpages,
    own_tropes,
    sections,
)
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
# "is a loose remake" and "A remake of", but neither "got a remake" nor "A remake followed".
REMAKE = re.compile(
    r"\b(?:is|['’]s) (?:an?|the) (?:(?!an? |the )[^ .]+ ){0,5}remake\b"
    r"|(?:^|[.!?,] )(?:(?:an?|the|this) (?:(?!an? |the )[^ .]+ ){0,5})?remake of\b",
    re.IGNORECASE,
)
STATED_YEAR = re.compile(rf"\bis an? ({YEAR})\b")
ORIGINAL = re.compile(rf"\b(?:remake of|sequel to|prequel to)\b[^.,]{{0,60}}?\b{YEAR}\b", re.IGNORECASE)
DISAMBIGUATION = re.compile(r"\b(link|wick)\b[^.]{0,40} (led|brought|sent) you (here|to this page)")
UNSEEN = "script, style, .notelabel, .inlinefolder, [style*='display:none'], [style*='display: none']"


@dataclass(frozen=True)
class Page:
    kind: Kind
    name: str  # `Namespace/Name`, as the page calls itself
    title: str = ""
    lead: str = ""  # the first paragraph: a trope's definition
    years: list[int] = field(default_factory=list)  # those named in the introduction
    year: int | None = None  # the one of them that is its own
    is_remake: bool = False  # by its own account
    tropes: list[str] = field(default_factory=list)  # page names, such as "BigBad"
    subpages: list[str] = field(default_factory=list)  # those with more of its tropes, and not read yet
    listed: list[str] = field(default_factory=list)  # the pages that an index or a disambiguation offers
    page_count: int = 1  # of an index

    def joined(self, subpages: dict[str, "Page"]) -> "Page":
        """This page, with the tropes of those subpages."""
        tropes = distinct(trope for page in (self, *subpages.values()) for trope in page.tropes)
        return replace(self, tropes=tropes, subpages=[name for name in self.subpages if name not in subpages])


def read_page(path: str | Path) -> Page:
    """A saved page, joined with its subpages where they are saved too, as `../Namespace/Name`."""
    path = Path(path).absolute()
    page = _read_file(path, f"{path.parent.name}/{path.stem}")
    saved = {name: file for name in page.subpages if (file := path.parent.parent / name).is_file()}
    subpages = {name: _read_file(file, name) for name, file in saved.items()}
    return page.joined({name: subpage for name, subpage in subpages.items() if subpage.tropes})


def _read_file(path: Path, name: str) -> Page:
    try:
        return parse_page(path.read_bytes(), name)
    except OSError as error:
        raise TropelineError(f"Cannot read {path}: {error.strerror}.") from None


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
        return Page("index", name, listed=links(article.select("td a")), page_count=int(count or 1))
    text = _text(article).replace("’", "'")
    # A banner may stand above a notice, and a real article may quote one.
    opening = text[:100] if any(map(has_examples, sections(article))) else text
    for kind, notice in NOTICES.items():
        if notice in opening:
            return Page(kind, name, listed=links(article.select("li a")))
    return _read_article(soup, article, name, asked)


def _read_article(soup: BeautifulSoup, article: Tag, name: str, asked: str) -> Page:
    parts = sections(article)
    subpages = own_subpages(article, name)
    tropes = own_tropes(parts, bool(subpages) and not SUBPAGE.fullmatch(name))
    listed = [page for items in parts for page in listed_pages(items)]

    paragraphs = [text for paragraph in article.find_all("p", recursive=False) if (text := _text(paragraph))]
    prose = " ".join(" ".join(child.get_text() for child in article.children if _is_prose(child)).split())
    offers_films = name.startswith("Film/") and any(page.startswith("Film/") for page in listed)
    if DISAMBIGUATION.search(prose) or (offers_films and not tropes and not subpages):
        return Page("disambiguation", name, listed=listed)
    kind, title = _kind(name, asked), _title(soup)
    return Page(
        kind,
        name,
        title=title,
        lead=paragraphs[0] if paragraphs else "",
        years=[int(year) for year in re.findall(rf"\b{YEAR}\b", prose)],
        year=_own_year(prose, title),
        is_remake=REMAKE.search(prose) is not None,
        tropes=tropes,
        subpages=[] if kind == "film-subpage" else subpages,
    )


def _is_prose(child: PageElement) -> bool:
    return not isinstance(child, Tag) or child.name in ("p", "a", "em", "strong")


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


def _own_year(prose: str, title: str) -> int | None:
    """The first year, passing over the title's and that of a film which this one remakes or follows."""
    if stated := STATED_YEAR.search(prose):  # "Set in 1944, it is a 1998 film"
        return int(stated[1])
    years = re.findall(rf"\b{YEAR}\b", ORIGINAL.sub("", prose))
    return next((int(year) for year in years if year not in re.sub(r"\(.*\)", "", title)), None)


def _attribute(soup: BeautifulSoup, selector: str, name: str) -> str:
    return str(tag.get(name, "")) if (tag := soup.select_one(selector)) else ""


def _text(tag: Tag) -> str:
    return " ".join(tag.get_text().split())
