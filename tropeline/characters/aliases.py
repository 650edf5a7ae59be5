"""Which names are one person's: "Ann Roy", "Annie" and "Mrs. Roy", but never "John Roy"."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tropeline.characters.given_names import GENDER_OF_NAME
from tropeline.characters.lexicon import FORMAL_NAMES, PARTICLES, TITLES

GENERATIONS = ("jr", "junior", "sr", "senior", "ii", "iii")
EXCLUSIVE_TITLES = ({"miss", "mrs"}, {"miss", "lady"}, {"king", "prince"}, {"queen", "princess"})
WIVES_TITLES = ("mrs", "madame", "mme", "lady", "frau", "senora", "signora")
MOST_NAMESAKES = 32  # compared with each name, which keeps the time linear


@dataclass(frozen=True)
class Name:
    """In lower case. "Police Chief Ann Roy Jr." has the title "chief" and the words "ann" and "roy"."""

    words: tuple[str, ...]
    title: str = ""
    generation: str = ""

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Name":
        """Reads the last run of capitalised words, as in "young Tom"."""
        run: list[str] = []
        for text in reversed(texts):
            if text[0].isupper() or (run and text[0].isdigit()):
                run.insert(0, text.lower().rstrip("."))
            elif run and text not in PARTICLES and text not in "\"'":
                break
        run = run or [texts[-1].lower()]
        generation = run.pop() if len(run) > 1 and run[-1] in GENERATIONS else ""
        start = max(
            (at + 1 for at, word in enumerate(run[:-1]) if word in TITLES or word == "the"), default=0
        )
        title = run[start - 1] if start and run[start - 1] != "the" else ""
        return cls(tuple(run[start:]), title, generation[:1] if generation[:1] in "js" else generation)

    @property
    def gender(self) -> str:
        """ "he" or "she" where the title or a common given name tells, and otherwise empty."""
        is_surname = self.title and len(self.words) == 1
        return TITLES.get(self.title) or ("" if is_surname else GENDER_OF_NAME.get(self.words[0], ""))

    def shortens(self, other: "Name") -> bool:
        """Whether each of its words is one of the other's, or a pet form of one."""
        if len(self.words) == len(other.words) == 1 and self.title and other.title:
            return self.words == other.words
        *given, last = self.words
        if not given and not self.title:
            return last in other.words or _is_pet_form(last, other.words[0])
        return last in other.words and all(
            any(word == full or _is_pet_form(word, full) for full in other.words) for word in given
        )


@dataclass
class _Person:
    number: int
    names: list[Name] = field(default_factory=list)
    gender: str = ""

    def may_be(self, name: Name, gender: str) -> bool:
        if gender and self.gender and gender != self.gender:
            return False
        for known in self.names:
            if {name.title, known.title} in EXCLUSIVE_TITLES:
                return False
            if name.generation != known.generation and (name.generation or len(name.words) > 1):
                return False
        is_wife = name.title in WIVES_TITLES and len(name.words) == 1
        return name.shortens(self.names[0]) and not (is_wife and self.gender != "she")


def bearers(names: Iterable[Name], genders: Mapping[Name, str] | None = None) -> dict[Name, tuple[int, ...]]:
    """Numbers the people, and gives for each name those who may bear it: several for a shared surname.

    `genders` adds what the story shows to what the names tell by themselves.
    """
    people_with: defaultdict[str, list[_Person]] = defaultdict(list)
    uses = Counter(names)
    slips = _slips(uses)
    found: dict[Name, tuple[int, ...]] = {}
    fullest_first = sorted(
        (name for name in uses if name not in slips),
        key=lambda n: (-len(n.words), not n.generation, not n.title, -len(n.words[0])),
    )
    for name in fullest_first:
        is_bare_word = len(name.words) == 1 and not name.title  # could be a surname: "Grace", "Scott"
        gender = "" if is_bare_word else name.gender or (genders or {}).get(name, "")
        namesakes = {p.number: p for key in _keys(name.words[-1]) for p in people_with[key][:MOST_NAMESAKES]}
        fitting = [person for person in namesakes.values() if person.may_be(name, gender)]
        fitting = [person for person in fitting if name.words[-1] in person.names[0].words] or [
            person for person in fitting if not name.gender or person.gender in ("", name.gender)
        ]
        if not fitting:
            fitting = [_Person(len(found), gender=name.gender)]
            for key in dict.fromkeys(key for word in name.words for key in _keys(word)):
                people_with[key] += fitting
        if len(fitting) == 1:
            fitting[0].names.append(name)
            fitting[0].gender = fitting[0].gender or gender
        found[name] = tuple(person.number for person in fitting)
    return found | {slip: found[meant] for slip, meant in slips.items()}


def _slips(uses: Counter[Name]) -> dict[Name, Name]:
    """One-word names, used once, that are a letter away from a frequent one: "Kincaid" for "Kinkaid"."""

    def variants(word: str) -> list[str]:
        return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)) if 5 < len(word) < 20)]

    single = [name for name in uses if len(name.words) == 1 and not name.title and not name.generation]
    frequent = {
        key: name
        for name in single
        if uses[name] > 2
        for key in (*variants(name.words[0]), f"{name.words[0]}s")
    }
    in_full_names = {word for name in uses if len(name.words) > 1 for word in name.words}
    return {
        name: frequent[key]
        for name in single
        if uses[name] == 1 and not name.gender and name.words[0] not in in_full_names
        for key in variants(name.words[0])
        if key in frequent
    }


def _keys(word: str) -> list[str]:
    return [word, *FORMAL_NAMES.get(word, ())]


def _is_pet_form(word: str, other: str) -> bool:
    return other in FORMAL_NAMES.get(word, ()) or word in FORMAL_NAMES.get(other, ())
