"""Gutenberg's header, footer and licence, in the forms that they have had since the 1990s."""

import re
from typing import NamedTuple

FLAGS = re.IGNORECASE | re.MULTILINE
# A long title carries the line over, and then the closing stars are on a later one.
START = re.compile(
    r"^[ \t]*\*{3} ?START OF\b[^\n]{0,20}GUTENBERG(?:(?:[^\n*]*\n(?!\n)){1,2}[^\n*]*\*{3}[ \t]*$|.*)", FLAGS
)
END = re.compile(r"^[ \t]*\*{3} ?END OF\b[^\n]{0,20}GUTENBERG", FLAGS)
OLD_END = re.compile(r"^[ \t*]*End (?:of )?(?:the |this )?Project Gutenberg", FLAGS)
SMALL_PRINT_START = re.compile(r"^[ \t]*\*+ ?(?:START[* ]+THE|The Legal) SMALL PRINT", FLAGS)
SMALL_PRINT_END = re.compile(r"^[ \t]*\*+ ?END[* ]+THE SMALL PRINT.*", FLAGS)
OLD_HEADER = re.compile(r"Copyright laws are changing|Information about Project Gutenberg", FLAGS)
INSERTED_LICENCE = re.compile(r"<<THIS ELECTRONIC VERSION[^>]{0,2000}>>")
COPYRIGHTED = re.compile(r"copyrighted\s+project\s+gutenberg|small print!\W+for copyright protected")


class Body(NamedTuple):
    text: str
    is_expected: bool  # the wrapping points to this side of the small print


def is_copyrighted(text: str) -> bool:
    """Whether Gutenberg marks the book as published by permission, and so not in the public domain."""
    return COPYRIGHTED.search(text.lower()) is not None


def bodies(text: str) -> list[Body]:
    """Where the book itself may stand: before the small print, or after it."""
    text = INSERTED_LICENCE.sub("\n\n", text)
    if start := START.search(text):
        text = text[start.end() :]
    text, *footer = (END if END.search(text) else OLD_END).split(text, maxsplit=1)
    sides = [SMALL_PRINT_START.split(side, maxsplit=1)[0] for side in SMALL_PRINT_END.split(text)]
    if len(sides) == 1:
        return [Body(sides[0], True)]
    is_header = bool(OLD_HEADER.search(sides[0]) or (footer and not start))
    return [Body(sides[0], bool(start) and not is_header), Body(sides[-1], is_header)]


def is_wrapped(text: str) -> bool:
    return any(mark.search(text) for mark in (START, SMALL_PRINT_END, OLD_END))


def missing_wrapping(text: str) -> str | None:
    """Why the text is not a whole Gutenberg book, if it is not."""
    if START.search(text):
        return None if END.search(text) or OLD_END.search(text) else "cut off before its END line"
    return None if is_wrapped(text) else "not a Project Gutenberg text"
