"""Who wrote a book, by the catalogue's credits: `Roe, Ann, 1850-1920; Poe, J. [Translator]`."""

import re
import unicodedata
from typing import NamedTuple

ROLE = re.compile(r"\[(.*?)\]")
ROLES_WITHOUT_WORDS = frozenset({"illustrator", "photographer", "engraver", "artist", "publisher", "printer"})
DATES = re.compile(r",[^,]*\d.*")
NOBODY = frozenset({"", "anonymous", "unknown", "various"})
TITLES = frozenset({"sir", "lord", "lady", "mr", "mrs", "miss", "dr", "rev", "jr", "de", "van", "von"})


class Writer(NamedTuple):
    name: str
    # Credits that share a key may be one person. Taking two people for one only keeps them in one split.
    keys: list[str]


def writers(credits: str) -> list[Writer]:
    """The named people whose words are in a book: authors, translators, editors and so on."""
    found = []
    for credit in credits.split(";"):
        roles = {role.casefold() for role in ROLE.findall(credit)}
        credit = ROLE.sub("", credit)
        name = DATES.sub("", credit).strip()
        if name.casefold() not in NOBODY and not (roles and roles <= ROLES_WITHOUT_WORDS):
            found.append(Writer(name, keys_of(name, re.findall(r"\d{3,4}", credit))))
    return found


def keys_of(name: str, years: list[str]) -> list[str]:
    """Surname and initial join `Roe, A.` to `Ann Roé`. Initial and life dates join transliterations."""
    surname, _, given = name.partition("(")[0].partition(",")
    plain = unicodedata.normalize("NFKD", f"{given.partition(',')[0]} {surname}").casefold()
    words = re.findall(r"\w+", re.sub("[\u0300-\u036f'’]", "", plain))
    words = [word for word in words if word not in TITLES] or [name]
    keys = [f"{words[0][0]} {words[-1]}"]
    if len(years) == 2:
        keys.append(f"{words[0][0]} {years[0]}-{years[1]}")
    return keys
