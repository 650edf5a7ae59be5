"""What a user's text must be for the models to read it. Each refusal is quick, and names its cause."""

import re
from collections.abc import Iterable, Sequence

from tropeline.core.errors import TropelineError

MAX_CHARACTERS = 2_000_000
MAX_PARAGRAPHS = 40  # the work grows with their square

WORD = re.compile(r"[^\W\d_]+")
LAST_LATIN_LETTER = "\u024f"
SAMPLE = 20_000  # characters
# Common in English and in few other languages, so without `a`, `in`, `is` and `no`.
ENGLISH = frozenset(
    """the and of to his her him he she it its they them their with that this for from by at on was were
    are be been has have had who but when which not you your we our my as after into out up
    then there what would will can could said says if or about over while where""".split()
)
ENOUGH_WORDS = 12  # distinct ones in lower case, since names are of no language
LEAST_ENGLISH_SHARE = 0.12


def checked_story(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise TropelineError(
            f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. Split it."
        )
    if not (first := WORD.search(text)):
        raise TropelineError("The text has no words." if text.strip() else "The text is empty.")
    if not _is_english(WORD.findall(text, first.start(), first.start() + SAMPLE)):
        raise TropelineError("The text does not look like English, which is all that the models read.")
    return text


def checked_paragraphs(paragraphs: Sequence[str]) -> Sequence[str]:
    not_one_text(paragraphs)
    if len(paragraphs) > MAX_PARAGRAPHS:
        raise TropelineError(
            f"There are {len(paragraphs):,} paragraphs, and the limit is {MAX_PARAGRAPHS}. Order fewer."
        )
    checked_story("\n\n".join(paragraphs))
    if not all(map(str.strip, paragraphs)):
        raise TropelineError("A paragraph is empty.")
    return paragraphs


def not_one_text(texts: Iterable[str]) -> Iterable[str]:
    if isinstance(texts, str):
        raise TypeError("Pass a list of texts, not one string.")
    return texts


def _is_english(words: Sequence[str]) -> bool:
    if 2 * sum(len(word) for word in words if word[0] > LAST_LATIN_LETTER) > sum(map(len, words)):
        return False
    common = [word for word in words if word.islower()] or [word.lower() for word in words]
    english = sum(word in ENGLISH for word in common)
    return len(set(common)) < ENOUGH_WORDS or english >= LEAST_ENGLISH_SHARE * len(common)
