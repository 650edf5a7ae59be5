"""Actors' names in brackets, as in `Ann (Jo Smith)`, which are no part of the story."""

import re
from functools import lru_cache

_PART = r"""(?:"?[^\W\d_a-z][\w.'-]{0,24}"?|d[aeiu]|del|der|l[ae]|v[ao]n|[a-z]{1,2}['-][A-Z]\w{1,24})"""
_NOT_A_FORENAME = r"(?:The|New|Miss|Sir|Aunt|Uncle|Captain|(?:Dr|Mrs?|Ms|Lt|Sgt|St)\.?) "
_NAME = rf"(?!{_NOT_A_FORENAME}){_PART}(?: {_PART}){{1,4}}"
_CREDIT = r"(?:also )?(?:played|voiced|portrayed) (?:now )?by|voice of|voices?:"
_REMARK = r",? (?:Jr\.?|Sr\.?|uncredited|voice|(?:in )?(?:an? )?(?:uncredited )?cameo)"

BRACKETED_NAMES = re.compile(
    rf" ?[(\[](?:(?P<name>{_NAME})|(?:{_CREDIT}) {_PART}(?: {_PART}){{0,4}})"
    rf"(?:(?:,|,? and| &|/) ?{_NAME}){{0,4}}(?:{_REMARK})?[)\]]"
)


def without_actors(match: re.Match[str]) -> str:
    """Nothing, unless the story uses the name outside brackets too: then it is a character's or a place's."""
    opening = " ".join((match["name"] or "").split()[:2])
    return match[0] if opening in _word_pairs_outside_brackets(match.string) else ""


@lru_cache(maxsize=1)
def _word_pairs_outside_brackets(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\b(?=([A-Z]\w+ [A-Z]\w+))", BRACKETED_NAMES.sub(",", text)))
