"""What a user's text must be for the models to read it. Each refusal is quick, and names its cause."""

import re
from collections.abc import Iterable, Iterator, Sequence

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
FOREIGN = frozenset(
    """de la el le les un une et il elle est dans qui que du des los las del y en su con una por se di che per
    um uma os da der das und ist ein eine sie mit zu nicht het een van zijn och att og er av nie na""".split()
)
LEAST_FOREIGN = 3
ENOUGH_WORDS = 40  # distinct ones, to judge a language that has none of those
LEAST_ENGLISH_SHARE = 0.1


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


def checked_stories(texts: Iterable[str]) -> Iterator[str]:
    for number, text in enumerate(not_one_text(texts)):
        try:
            if not isinstance(text, str):
                raise TropelineError(f"The text is {text!r:.40}, which is no string.")
            yield checked_story(text)
        except TropelineError as error:
            raise TropelineError(f"Text {number}, from 0: {error}" if number else str(error)) from None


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
    # Names are of no language.
    common = [word for word in words if word.islower()] or [word.lower() for word in words]
    english, foreign = (sum(word in known for word in common) for known in (ENGLISH, FOREIGN))
    if foreign >= LEAST_FOREIGN and foreign > english:
        return False
    return len(set(common)) < ENOUGH_WORDS or english >= LEAST_ENGLISH_SHARE * len(common)
