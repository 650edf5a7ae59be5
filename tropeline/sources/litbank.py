"""LitBank: 100 passages of fiction, with coreference labelled by Bamman, Lewke and Mansoor (CC BY 4.0)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tropeline.text.story import Span, Story

STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")
JOINS_LEFT = re.compile(r"[.,;:!?)\]]+|n['’]t|['’](s|ll|d|m|re|ve)|—", re.IGNORECASE)
JOINS_RIGHT = re.compile(r"[(\[—]")


class Labelled(NamedTuple):
    span: Span
    kind: str  # PROP, NOM or PRON
    chain: int


@dataclass(frozen=True)
class Work:
    name: str
    story: Story
    people: list[Labelled]  # in text order; places and organisations are left out
    appositions: Sequence[tuple[Span, Span]] = ()  # "his wife" and "Ann", which LitBank keeps in two chains

    def chains(self) -> list[list[Span]]:
        chains: dict[int, list[Span]] = {}
        for mention in self.people:
            chains.setdefault(mention.chain, []).append(mention.span)
        return list(chains.values())


def read_split(folder: Path, fold: int, split: str) -> list[Work]:
    """The `train`, `dev` or `test` works of a published fold. `folder` holds both archives' members."""
    names = (folder / f"data/litbank_tenfold_splits/{fold}/{split}.ids").read_text().split()
    return [read_work(folder / "coref/tsv" / name) for name in names]


def read_work(path: Path) -> Work:
    """A work's `.txt` and `.ann` files. Its tokens are joined into running text, as users' stories are."""
    lines = path.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    text, tokens = _joined([re.sub("--+", "—", line).split(" ") for line in lines])
    rows = [line.split("\t") for line in path.with_suffix(".ann").read_text(encoding="utf-8").splitlines()]
    chain_names = {row[1]: row[2] for row in rows if row[0] == "COREF"}
    numbers: dict[str, int] = {}
    people = {}
    for _, key, line, first, last_line, last, _, entity, kind in (row for row in rows if row[0] == "MENTION"):
        if entity == "PER":
            span = Span(tokens[int(line)][int(first)].start, tokens[int(last_line)][int(last)].end)
            people[key] = Labelled(span, kind, numbers.setdefault(chain_names.get(key, key), len(numbers)))
    beside = (row[1:] for row in rows if row[0] == "APPOS")
    appositions = [(people[a].span, people[b].span) for a, b in beside if a in people and b in people]
    sentences = [Span(line[0].start, line[-1].end) for line in tokens]
    return Work(
        path.stem, Story(text.translate(STRAIGHT_QUOTES), sentences), sorted(people.values()), appositions
    )


def _joined(lines: list[list[str]]) -> tuple[str, list[list[Span]]]:
    text, spans, glued = "", [], True
    sides = _sides(lines)
    for line in lines:
        spans.append(line_spans := list[Span]())
        for token in line:
            joins_left, joins_right = next(sides)
            text += "" if glued or joins_left else " "
            line_spans.append(Span(len(text), len(text := text + token.strip("_"))))
            glued = joins_right
    return text, spans


def _sides(lines: list[list[str]]) -> Iterator[tuple[bool, bool]]:
    """Whether each token touches the one before it, and the one after. A straight quote does not say."""
    is_open = dict.fromkeys("\"'_", False)
    for line in lines:
        for at, (before, token) in enumerate(zip(["", *line], line, strict=False)):
            if token in is_open:
                is_apostrophe = token == "'" and before.isalpha()
                opens = not is_apostrophe and at < len(line) - 1 and (at == 0 or not is_open[token])
                is_open[token] = is_open[token] if is_apostrophe else opens
                yield not opens, opens
            else:
                yield (
                    bool(JOINS_LEFT.fullmatch(token)) or set(token) <= set("”’"),
                    bool(JOINS_RIGHT.fullmatch(token)) or set(token) <= set("“‘"),
                )
