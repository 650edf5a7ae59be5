"""Sentences, from spaCy's English tokenizer and rules for dialogue. No trained spaCy model is needed."""

import re
from functools import cache
from typing import cast

import spacy
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from tropeline.text.story import Span

# A title never ends a sentence. Another abbreviation does when a word such as `The` or `She` follows.
_TITLES = (
    "Adm. Brig. Capt. Cmdr. Col. Cpl. Cpt. Det. Dr. Fr. Ft. Gen. Gov. Hon. Insp. Lieut. Lt. MM. Maj. Messrs. "
    "Mlle. Mme. Mr. Mrs. Ms. Mt. Pfc. Pres. Prof. Pvt. Rep. Rev. Sen. Sgt. St. Supt. e.g. i.e. vs. "
)
TITLES = frozenset((_TITLES + _TITLES.upper()).split())
ABBREVIATIONS = frozenset("Ave. Bros. Co. Esq. Inc. Jr. Ltd. Sr. approx. etc. ft. lb. lbs. oz.".split())
BEFORE_NUMBERS = re.compile(r"\b(?:[Nn]os?|[Vv]ol|pp|Ch|Apt|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)\. ?\d")

STOP = re.compile(r"""(?P<marks>[.!?]+)(?P<closers>["')\]]*)|\n\s*\n""")
NEXT_WORD = re.compile(r"""\s*["'(\[—$£€#*•¿¡]{0,4} ?(\w+)""")
SPEAKER = re.compile(
    r"\s+(?!(?:He|She|They|We|It|You|The)\b)(?:[^\W\d_a-z][\w.'-]* ){1,3}(?:\w+ly )?"
    r"(?:sa(?:ys|id)|tells|told|(?:cr|repl|quer)ie[sd]|beg(?:s|ged|ins)|began|snap(?:s|ped)|(?:inquir|gasp|hiss)(?:e?s|ed)"
    r"|(?:add|answer|ask|bark|call|command|demand|exclaim|insist|murmur|mutter|order|plead|protest|repeat"
    r"|retort|roar|scream|shout|shriek|warn|whisper|wonder|yell)(?:s|ed))\b"
)
# Spaces for the tokenizer: it keeps `dies.—Bob` in one token, and takes quadratic time on a long one.
GAPS = re.compile(r"(\S{60})\S|[—(]")


@cache
def _tokenizer() -> Tokenizer:
    tokenizer = cast(Tokenizer, spacy.blank("en").tokenizer)
    # spaCy's list has states and months, which stories use as names: `Jan.`, `Ida.`, `Del.`
    rules = {word: rule for word, rule in tokenizer.rules.items() if not re.fullmatch(r"[A-Z][a-z]+\.", word)}
    rules |= {word: [{"ORTH": word}] for word in TITLES | ABBREVIATIONS}
    return Tokenizer(
        tokenizer.vocab,
        rules,
        tokenizer.prefix_search,
        tokenizer.suffix_search,
        tokenizer.infix_finditer,
        max_cache_size=500_000,
    )


def split_sentences(text: str) -> list[Span]:
    """The sentences of a text. Together they hold every character of it but the space between them."""
    doc = _tokenizer()(GAPS.sub(r"\1 ", text))
    ends = [stop.end() for stop in STOP.finditer(text) if _ends_sentence(stop, doc)]
    sentences = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        if words := text[start:end].lstrip():
            sentences.append(Span(end - len(words), end - len(words) + len(words.rstrip())))
    return sentences


def _ends_sentence(stop: re.Match[str], doc: Doc) -> bool:
    text, marks = stop.string, stop["marks"]
    if not marks:
        return True  # a blank line
    if not (following := NEXT_WORD.match(text, stop.end())):
        return False
    word = following[1]
    if marks == ".":
        token = doc.char_span(stop.start(), stop.start() + 1, alignment_mode="expand")
        if BEFORE_NUMBERS.search(text, max(0, stop.start() - 4), stop.end() + 2):
            return False
        if token is None or token.end_char > stop.start() + 1 or token.text in TITLES:
            return False  # as in `3.5` or `Dr.`
        if token.text != "." and not stop["closers"]:
            return word.istitle() and word.lower() in STOP_WORDS and not text.startswith(".", following.end())
        return not word.islower() or (not stop["closers"] and text[stop.end()].isspace())
    return not word[0].islower() and not (stop["closers"] and SPEAKER.match(text, stop.end()))
