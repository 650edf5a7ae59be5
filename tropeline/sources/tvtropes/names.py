"""How the site names its pages: `Namespace/WikiWord`, in which letter case means nothing."""

import re
import unicodedata

WIKI = "https://tvtropes.org/pmwiki/pmwiki.php/"
YEAR = r"(?:18[89]|19\d|20\d)\d"
LINK = re.compile(r"(?:(?:https?:)?//(?:www\.)?tvtropes\.org)?/pmwiki/pmwiki\.php/(\w+/[\w-]+)/?(?:[?#].*)?")
UNITS = (
    *("", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve"),
    *("Thirteen", "Fourteen", "Fifteen", "Sixteen", "Seventeen", "Eighteen", "Nineteen"),
)
TENS = ("", "", "Twenty", "Thirty", "Forty", "Fifty", "Sixty", "Seventy", "Eighty", "Ninety")


def linked_page(href: str) -> str | None:
    """`Namespace/Name`, if the link leads to a page of the wiki."""
    return match[1] if (match := LINK.fullmatch(href.strip())) else None


def wiki_word(title: str) -> str:
    """`12 Angry Men` is `TwelveAngryMen`: no accents or punctuation, and no digit in front."""
    plain = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", title))
    plain = re.sub(r"&| \+ ", " and ", plain)
    plain = re.sub(r"^\W*([1-9]\d{0,2})(?![\w,])", lambda number: _spelt(int(number[1])), plain)
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", plain))


def key(name: str) -> str:
    """What a title and every spelling of its page's name have in common."""
    return wiki_word(name).casefold()


def spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z\d])(?=[A-Z][a-z])", " ", name)


def without_year(name: str) -> tuple[str, int | None]:
    match = re.fullmatch(rf"(.+)({YEAR})", name)
    return (match[1], int(match[2])) if match else (name, None)


def _spelt(number: int) -> str:
    if number >= 100:
        return f"{UNITS[number // 100]}Hundred{_spelt(number % 100)}"
    return UNITS[number] if number < 20 else TENS[number // 10] + UNITS[number % 10]
