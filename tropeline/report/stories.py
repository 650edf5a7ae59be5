"""The page of users' stories. It is written an article at a time, and its script makes the index."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from tropeline.characters.found import Found
from tropeline.order.sequencing import Ordering
from tropeline.report.geometry import ring
from tropeline.report.rendering import render
from tropeline.text.story import Span
from tropeline.tropes.answers import Detection, Match, Search, Trope

ARTICLES = "<!-- articles -->"
CHARACTERS_A_GRAPH = 12
BLANK_LINE = re.compile(r"\n\s*\n|\r\s*\r\s*\r|\u2029")
LINE_END = re.compile(r"[\r\n][ \t]*$")


class Finding(NamedTuple):
    trope: Trope | Match
    value: float  # what it is ranked by
    sentences: list[int]  # of its evidence
    places: list[int]  # how far through the story each stands, in percent


def page_ends() -> list[str]:
    """What stands before the articles, and what after."""
    return render("stories/page.html", articles=ARTICLES).split(ARTICLES)


def detection_article(id: str, detection: Detection, tropes: Sequence[Trope]) -> str:
    note = detection.note or ("" if detection.tropes else "No trope is likely enough.")
    categories: dict[str, list[Finding]] = {}
    for trope in tropes:
        categories.setdefault(trope.category or "Tropes", []).append(
            _finding(trope, trope.probability, detection.characters)
        )
    return _article(id, detection.characters, categories, note)


def search_article(id: str, search: Search) -> str:
    findings = [_finding(match, match.score, search.characters) for match in search.tropes]
    return _article(
        id, search.characters, {"Your tropes": findings}, "Scores rank stories, and are no probabilities."
    )


def cast_article(id: str, found: Found) -> str:
    return _article(id, found, {}, "")


def ordering_article(id: str, ordering: Ordering) -> str:
    return render("stories/ordering.html", id=id, ordering=ordering)


def unread_note(message: str) -> str:
    return render("stories/unread.html", message=message)


def _finding(trope: Trope | Match, value: float, found: Found) -> Finding:
    numbers = [found.sentences.index(Span(one.start, one.end)) for one in trope.evidence]
    return Finding(trope, value, numbers, [round(100 * (n + 0.5) / len(found.sentences)) for n in numbers])


def _article(id: str, found: Found, categories: dict[str, list[Finding]], note: str) -> str:
    return render(
        "stories/story.html",
        id=id,
        note=note,
        categories=categories,
        paragraphs=_paragraphs(found),
        **_graph(found),
    )


def _paragraphs(found: Found) -> list[list[str]]:
    """The sentences as typed, each with what stands between it and the next."""
    starts = [0, *(span.start for span in found.sentences[1:]), len(found.text)]
    paragraphs: list[list[str]] = [[]]
    parting = BLANK_LINE if BLANK_LINE.search(found.text.strip()) else LINE_END
    for start, end in pairwise(starts):
        paragraphs[-1].append(" ".join(found.text[start:end].split()))
        if parting.search(found.text, start, end):
            paragraphs.append([])
    return [sentences for sentences in paragraphs if sentences]


def _graph(found: Found) -> dict[str, Any]:
    """Of those mentioned most."""
    shown = sorted(range(len(found.cast)), key=lambda at: -len(found.cast[at].mentions))[:CHARACTERS_A_GRAPH]
    points, present = dict(zip(shown, ring(len(shown), 70, 85), strict=True)), found.present()
    nodes = [
        (found.cast[at], *point, [number for number, there in enumerate(present) if at in there])
        for at, point in points.items()
    ]
    links = [
        (*points[one], *points[other], len(sentences))
        for (one, other), sentences in found.edges.items()
        if one != other and one in points and other in points
    ]
    return {"nodes": nodes, "links": links, "others": len(found.cast) - len(shown)}
