"""Which of an article's links are its own tropes, and which lead to subpages with more of them."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby

from bs4 import Tag
from bs4.element import NavigableString

from tropeline.sources.tvtropes.names import linked_page

HEADINGS = ("h1", "h2", "h3")
LETTERS = r"(?:Tropes[A-Z]|(?i:Tropes(?:Numbers?|\w)To\w)|(?:\w*Tropes)?(?:Numbers?|[A-Z\d])[Tt]o[A-Z])"
SUBPAGE = re.compile(rf"(?!Main/|Film/)(\w+)/{LETTERS}|(?=Tropes){LETTERS}/([\w-]+)")


def sections(article: Tag) -> list[list[Tag]]:
    """The top-level list items, parted at each rule and at the heading that ends the introduction."""
    parts: list[list[Tag]] = [[]]
    for element in article.find_all(["li", "hr", *HEADINGS]):
        if element.name == "li":
            if len(element.find_parents(["ul", "ol"])) == 1:
                parts[-1].append(element)
        elif element.name == "hr" or len(parts) == 1:
            parts.append([])
    return parts


def own_tropes(parts: list[list[Tag]], has_subpages: bool) -> list[str]:
    """Bare links that a rule parts from the examples are indexes, and so are the introduction's."""
    introduction, *body = parts
    if explained := [number for number, items in enumerate(body) if has_examples(items)]:
        body = body[explained[0] : explained[-1] + 1]
    elif has_examples(introduction):  # it was no introduction, though it may hold an index
        lists = (list(items) for _, items in groupby(introduction, key=lambda item: id(item.parent)))
        body = [] if has_subpages and body else list(dropwhile(lambda items: not has_examples(items), lists))
    elif has_subpages:
        body = [items for items in body if any(map(SUBPAGE.fullmatch, listed_pages(items)))]
    elif not body:
        body = [introduction]
    return tropes_of([item for items in body for item in items])


def has_examples(items: list[Tag]) -> bool:
    """Whether some item is a trope with words of explanation."""
    return any(tropes_of([item]) and _has_words(_unlinked_text(item)) for item in items)


def own_subpages(article: Tag, name: str) -> list[str]:
    """Other works' subpages are linked too: in examples, and in the introduction's sentences."""
    film = name.partition("/")[2].casefold()
    dividers = ["hr", *HEADINGS]
    is_divided, in_body = article.find(dividers) is not None, False
    found = []
    for element in article.find_all(["a", *dividers]):
        in_body |= element.name != "a"
        if not (match := SUBPAGE.fullmatch(linked_page(str(element.get("href", ""))) or "")):
            continue
        if tropes_of(element.find_parents("li")):
            continue
        work = (match[1] or match[2]).casefold()
        block = element.find_parent(["li", "p", "div"]) or article
        is_menu = not _has_words(_unlinked_text(block).rpartition(":")[2])
        if in_body or work == film or (is_menu and (film.startswith(work) or not is_divided)):
            found.append(match[0])
    return distinct(found)


def listed_pages(items: list[Tag]) -> list[str]:
    return [page for item in items for page in opening_links(item)]


def opening_links(item: Tag) -> Iterator[str]:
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
            yield from links([link])
            last, expecting = link, False
        elif link is None or link is not last:
            return


def tropes_of(items: list[Tag]) -> list[str]:
    pages = listed_pages(items)
    return distinct(page.removeprefix("Main/") for page in pages if page.startswith("Main/"))


def distinct(names: Iterable[str]) -> list[str]:
    """One of each name, in order. Of `Bigbad` and `BigBad`, the one with the capital stays."""
    spellings: dict[str, str] = {}
    for name in names:
        spellings[name.casefold()] = min(name, spellings.get(name.casefold(), name))
    return list(spellings.values())


def links(anchors: Iterable[Tag]) -> list[str]:
    return [page for anchor in anchors if (page := linked_page(str(anchor.get("href", ""))))]


def _unlinked_text(tag: Tag) -> str:
    return "".join(text for text in tag.find_all(string=True) if text.find_parent("a") is None)


def _has_words(text: str) -> bool:
    return any(character.isalnum() for character in text)
