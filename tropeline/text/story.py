"""A story as every model sees it: clean text, cut into sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple


class Span(NamedTuple):
    """Character offsets, as in `text[start:end]`."""

    start: int
    end: int


@dataclass(frozen=True)
class Story:
    text: str
    sentences: Sequence[Span]

    def only(self, sentences: Iterable[int]) -> "Story":
        """The story that these of its sentences tell."""
        texts = [self[self.sentences[number]] for number in sentences]
        starts = accumulate((len(text) + 1 for text in texts), initial=0)
        return Story(
            " ".join(texts), [Span(at, at + len(text)) for text, at in zip(texts, starts, strict=False)]
        )

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]
