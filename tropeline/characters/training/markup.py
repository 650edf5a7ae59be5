"""Stories labelled in place, a paragraph each: `[her1 brother]2 Tom2 leaves, and she1 calls [a cab driver]0`.

The number after a word or a bracket is its chain. Each 0 is a chain of its own. # opens a note.
"""

import re
from itertools import pairwise
from pathlib import Path

from tropeline.characters.words import PRONOUNS, WORD
from tropeline.sources.litbank import Labelled, Work
from tropeline.text.story import Span, Story

MARK = re.compile(r"(?P<opening>\[)|(?:\]|(?P<word>[^\W\d]+))(?P<chain>\d+)|[^\W\d]+|.")
NAME = re.compile(r"""(?!(?:The|An?|His|Her) )(?:(?:"?[A-Z]\S*|de) ?)+""")
NEXT_SENTENCE = re.compile(r'"? (?="?[A-Z])')


def read_marked(path: Path) -> list[Work]:
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    return [_work(f"{path.stem} {number}", line) for number, line in enumerate(lines, start=1)]


def _work(name: str, line: str) -> Work:
    text = ""
    starts: list[int] = []
    people: list[Labelled] = []
    for mark in MARK.finditer(line):
        if mark["opening"] or mark["word"]:
            starts.append(len(text))
        text += (mark["word"] or "") if mark["opening"] or mark["chain"] else mark[0]
        if mark["chain"]:
            phrase = text[(start := starts.pop()) :]
            kind = "PRON" if phrase.lower() in PRONOUNS else "PROP" if NAME.fullmatch(phrase) else "NOM"
            people.append(Labelled(Span(start, len(text)), kind, int(mark["chain"]) or -1 - len(people)))
    gaps = (NEXT_SENTENCE.match(text, word.end()) for word in WORD.finditer(text) if word[0] in ".!?")
    cuts = [0, *(gap.end() for gap in gaps if gap), len(text) + 1]
    return Work(name, Story(text, [Span(start, end - 1) for start, end in pairwise(cuts)]), sorted(people))
