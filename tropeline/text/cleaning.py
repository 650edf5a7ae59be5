"""However a text was typed or saved, a model sees the same one. Offsets lead back to the original."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tropeline.text.actors import BRACKETED_NAMES, without_actors
from tropeline.text.story import Span

Rule = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]


def _space_or_paragraph_break(match: re.Match[str]) -> str:
    return "\n\n" if len(f"|{match[0]}|".splitlines()) > 2 or "\u2029" in match[0] else " "


TRIM: Rule = (re.compile(r"\A\s+|(?<!\s)\s+\Z"), "")
SPACES: Rule = (re.compile(r"\s{2,}|[^\S ]"), _space_or_paragraph_break)

TYPOGRAPHY: list[Rule] = [
    (re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]+"), ""),  # invisible
    (re.compile("[‘’‚‛′´`]"), "'"),
    (re.compile("[“”„‟″]|«[ \xa0\u202f]?|[ \xa0\u202f]?»"), '"'),
    # Accents typed apart from their letter, ligatures and the ellipsis.
    (re.compile("\\w[\u0300-\u036f]+|[\ufb00-\ufb06…]"), lambda m: unicodedata.normalize("NFKC", m[0])),
    (re.compile(r"-(?<=\w-)[ \t]*(?:\r\n?|\n)[ \t]*(?=\w)"), "-"),  # a line wrapped after a hyphen
    SPACES,
    (re.compile(r" ?(?:--+|[—―]+) ?| [-–] "), "—"),
    (re.compile("[‐‑‒–−]"), "-"),
    (re.compile(r"\.(?: ?\.){2,}"), "..."),
    (re.compile(r"([^\w\s])\1{4,}"), r"\1\1\1\1"),  # a rule or a row of marks
    TRIM,
]

# What precedes a lost apostrophe. Forms that are everyday words (`well`, `were`, `its`) are left alone.
_CONTRACTED = (
    r"(?:[Dd]oes|[Dd]id|[Dd]o|[Ii]s|[Aa]re|[Ww]as|[Ww]ere|[Hh]a[sd]|[Hh]ave|[CcWw]ould|[Ss]hould|[Cc]a)"
    r"n(?=t\b)|(?:[Hh]e|[Ss]he|[Tt]hat|[Tt]here|[Ww]hat|who)(?=s\b)"
    r"|(?:[Tt]hey|[Yy]ou)(?=(?:re|ve|ll|d)\b)|(?<!his )(?<!her )(?<!was )won(?=t\b(?! to\b))"
)

SYNOPSIS_FAULTS: list[Rule] = [
    (re.compile(r" ?(?:={3,}|(?<!\w )(?<!\w)==)[^=]{1,120}={2,} ?"), "\n\n"),  # a wiki heading
    (re.compile(r" ?\[(?:\d{1,3}|(?<=\.\[)[a-z]|citation needed|edit)\]"), ""),
    (BRACKETED_NAMES, without_actors),
    # No space between sentences. A quote mark opens the second one if the next mark closes it.
    (re.compile(r"""[.!?](?<=[a-z)].)(?="[A-Z][^"]{0,400}[^"\s]"(?!\w))"""), r"\g<0> "),
    (re.compile(r"""[.!?](?<=[a-z)].)(?='[A-Z][^']{0,400}[,.!?]'(?!\w)|\([A-Z])"""), r"\g<0> "),
    (re.compile(r"""[.!?](?<=[a-z)\]"'.].)["')]*(?=[A-Z](?!\.))"""), r"\g<0> "),
    (re.compile(r"""[.!?](?<=[A-Z0-9].)["')]*(?=[A-Z][a-z])"""), r"\g<0> "),
    (re.compile(r"[,;](?<=[a-z].)(?=[A-Za-z])"), r"\g<0> "),
    (re.compile(rf"\b(?:{_CONTRACTED})"), r"\g<0>'"),
    SPACES,
    TRIM,
]


class Edit(NamedTuple):
    before: Span
    after: Span


@dataclass(frozen=True)
class Cleaned:
    text: str
    edits: Sequence[Sequence[Edit]]  # for each rule in turn, what it replaced

    def original(self, span: Span) -> Span:
        """Where a span of the clean text stands in the text as it was read."""
        start, end = span
        for edits in reversed(self.edits):
            if index := bisect_right(edits, start, key=lambda edit: edit.after.start):
                before, after = edits[index - 1]
                start = before.start if start < after.end else start - after.end + before.end
            if index := bisect_left(edits, end, key=lambda edit: edit.after.start):
                before, after = edits[index - 1]
                end = max(end - after.end, 0) + before.end
        return Span(start, end)


def normalise(text: str) -> str:
    """Straight quotes, one kind of space and of dash, and unwrapped lines. A blank line stays one."""
    for pattern, replacement in TYPOGRAPHY:
        text = pattern.sub(replacement, text)
    return text


def clean(text: str) -> Cleaned:
    """`normalise`, then mend what synopses suffer from: headings, actors, lost spaces and apostrophes."""
    edits = []
    for rule in TYPOGRAPHY + SYNOPSIS_FAULTS:
        text, made = _apply(rule, text)
        edits.append(made)
    return Cleaned(text, edits)


def _apply(rule: Rule, text: str) -> tuple[str, list[Edit]]:
    pattern, replacement = rule
    edits: list[Edit] = []

    def replace(match: re.Match[str]) -> str:
        new = replacement(match) if callable(replacement) else match.expand(replacement)
        shift = edits[-1].after.end - edits[-1].before.end if edits else 0
        start = match.start() + shift
        edits.append(Edit(Span(*match.span()), Span(start, start + len(new))))
        return new

    return pattern.sub(replace, text), edits
