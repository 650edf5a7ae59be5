"""What every coreference back end gives: a story's characters, each with its mentions."""

from collections.abc import Sequence
from dataclasses import dataclass

from tropeline.text.story import Span


@dataclass(frozen=True)
class Character:
    name: str
    mentions: Sequence[Span]  # in text order


Cast = list[Character]  # in order of first mention
