"""A story as every model sees it: clean text, cut into sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Span(NamedTuple):
    """Character offsets, as in `text[start:end]`."""

    start: int
    end: int


@dataclass(frozen=True)
class Story:
    text: str
    sentences: Sequence[Span]

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]
