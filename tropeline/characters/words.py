"""A story as words, and the few closed classes of English words that coreference leans on."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from tropeline.text.story import Span, Story

ABBREVIATED_TITLES = (
    "mr mrs ms dr st lt sgt capt col gen maj prof rev det insp cpl pvt adm cmdr sen gov fr jr sr"
)
CLITIC = r"(?:s|ll|d|m|re|ve)\b"
WORD = re.compile(
    rf"(?=[A-Z])(?i:{ABBREVIATED_TITLES.replace(' ', '|')})\."  # Dr.
    r"|(?:[A-Z]\.){2,}|[A-HJ-Z]\.(?= [A-Z])"  # initials
    rf"|\w(?:[\w\u0300-\u036f]|-\w|'(?!{CLITIC})\w)*"  # Ann, son-in-law, O'Hara, don't
    rf"|(?<=[\w.])'{CLITIC}|\S"
)
LONGEST_QUOTATION = 250  # words; past that, its closing mark is taken to be lost
PRONOUNS = {
    word: person
    for person, words in {
        "i": "i me my mine myself",
        "you": "you your yours yourself yourselves thou thee thy thine thyself ye yeh yer",
        "we": "we us our ours ourselves",
        "he": "he him his himself",
        "she": "she her hers herself",
        "they": "they them their theirs themselves",
    }.items()
    for word in words.split()
}
POSSESSIVES = frozenset("my your his our their mine yours hers".split())
# After one of these, "her" is an object.
NOT_OWNED = frozenset(
    """a about after again against along an and as at away back because before but by down for
    from her his home if in into is of off on or out over so that the their through to until up
    when where while with""".split()
)
# A noun phrase's head stands before the first of these.
AFTER_HEAD = frozenset(
    ", ( — of in on at with from for to by who whom whose which that named called like without".split()
)


class Kind(IntEnum):
    NAME = 0
    PHRASE = 1  # "his wife"
    PRONOUN = 2


class Mention(NamedTuple):
    """A run of words that refers to a person or to people."""

    first: int
    last: int  # inclusive
    kind: Kind


@dataclass(frozen=True)
class Words:
    texts: Sequence[str]
    spans: Sequence[Span]
    sentences: Sequence[int]  # each word's sentence
    turns: Sequence[int]  # the turn of speech that each word is quoted in, from 1; 0 in narration

    @classmethod
    def of(cls, story: Story) -> "Words":
        spans = [Span(*match.span()) for match in WORD.finditer(story.text)]
        starts = [sentence.start for sentence in story.sentences]
        sentences = [bisect_right(starts, span.start) for span in spans]
        return cls([story[span] for span in spans], spans, sentences, _turns(story.text, spans, sentences))

    def __len__(self) -> int:
        return len(self.texts)

    def span(self, mention: Mention) -> Span:
        return Span(self.spans[mention.first].start, self.spans[mention.last].end)

    def core(self, mention: Mention) -> Sequence[str]:
        """The mention's words up to its head: "the old man" in "the old man of the sea"."""
        words = self.texts[mention.first : mention.last + 1]
        return words[: next((at for at, word in enumerate(words) if at and word in AFTER_HEAD), None)]


def is_possessive(word: str, following: str) -> bool:
    """Of a pronoun in lower case: "her" is in "her car", and is not in "tells her to go"."""
    return word in POSSESSIVES or (word == "her" and following[:1].isalpha() and following not in NOT_OWNED)


def _turns(text: str, spans: Sequence[Span], sentences: Sequence[int]) -> list[int]:
    """Numbers the turns of speech. A quotation that resumes after "he said," goes on with its turn."""
    turns: list[int] = []
    turn, open_mark, last_opening, last_spoken = 0, "", 0, -2
    for at, (start, end) in enumerate(spans):
        mark = text[start:end]
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        is_mark = mark == '"' or (mark == "'" and not before.isalpha() and open_mark != '"')
        opens = is_mark and (before.isspace() or before in "(—") and not after.isspace()
        if opens:
            last_opening = at
        elif at - last_opening > LONGEST_QUOTATION:
            open_mark = ""
        if opens and not open_mark and (mark == '"' or after.isupper() or turn):
            open_mark = mark
            resumes = turn and sentences[last_spoken] == sentences[at] and last_spoken < at - 1
            turn += not resumes
        turns.append(turn if open_mark else 0)
        if is_mark and not opens and mark == open_mark:
            open_mark, last_spoken = "", at
    return turns
