"""What the detector says of a story."""

from dataclasses import dataclass, field

from tropeline.characters.found import Found
from tropeline.core.errors import TropelineError
from tropeline.tropes.card import TropeFacts

TOO_SHORT = "The text is too short to judge."
TOO_LONG = "The text is very long, so it was read in parts. A trope has its likeliest part's probability."


@dataclass(frozen=True)
class Evidence:
    """A sentence, with its offsets into the text as it was given."""

    start: int
    end: int
    text: str
    characters: list[str]
    strength: float  # ranks one trope's sentences


@dataclass(frozen=True)
class Trope(TropeFacts):
    probability: float
    predicted: bool
    evidence: list[Evidence]


@dataclass(frozen=True)
class Detection:
    characters: Found = field(repr=False)
    ranking: list[Trope]  # all that the model knows, the likeliest first; none if the text is too short
    note: str = ""

    @property
    def too_short(self) -> bool:
        return not self.ranking

    @property
    def tropes(self) -> list[Trope]:
        """Those that are predicted."""
        return [trope for trope in self.ranking if trope.predicted]


@dataclass(frozen=True)
class Match:
    name: str
    meaning: str
    score: float  # ranks stories by one trope. It is no probability
    evidence: list[Evidence]


@dataclass(frozen=True)
class Search:
    characters: Found = field(repr=False)
    tropes: list[Match]


def split_description(trope: str) -> tuple[str, str]:
    """The name and the meaning in "Name: what it means"."""
    name, _, meaning = map(str.strip, trope.partition(":"))
    if not (name and meaning):
        raise TropelineError(f'{trope!r} needs a name and a meaning, as in "Heist: a crew robs a vault".')
    return name, meaning
