"""Gathers mentions into people. The network ranks the choices; names and gender rule some of them out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tropeline.characters.aliases import Name, bearers
from tropeline.characters.builtin.network import GENDERS
from tropeline.characters.words import PRONOUNS, Kind, Mention, Words

SURE = 0.9  # of the network's belief in a gender
NEW = {Kind.NAME: 1.0, Kind.PHRASE: 1.0, Kind.PRONOUN: 1.0}
CLASH = 0.02


class Beliefs(NamedTuple):
    """The network's probabilities for mentions in reading order."""

    genders: NDArray[np.float32]  # [mention, gender]
    candidates: NDArray[np.int64]  # [mention, candidate]
    links: NDArray[np.float32]  # [mention, 1 + candidate]; the first is that it is someone new


@dataclass(eq=False)
class Entity:
    """A person, a group or a generic someone."""

    mentions: list[Mention] = field(default_factory=list)
    bearer: int | None = None  # who it is among the named people
    votes: Counter[str] = field(default_factory=Counter)

    @property
    def gender(self) -> str:
        return max(self.votes, key=self.votes.__getitem__, default="")


def cluster(words: Words, mentions: Sequence[Mention], beliefs: Beliefs) -> list[Entity]:
    names = {at: Name.of(words.core(m)) for at, m in enumerate(mentions) if m.kind == Kind.NAME}
    name_genders = _name_genders(names, beliefs)
    people = bearers(names.values(), name_genders)
    named: dict[int, Entity] = {}
    entity_of: list[Entity] = []
    for at, mention in enumerate(mentions):
        is_new, *links = beliefs.links[at].tolist()
        support: defaultdict[Entity, float] = defaultdict(float)
        for candidate, link in zip(beliefs.candidates[at].tolist(), links, strict=True):
            if candidate >= 0:
                support[entity_of[candidate]] += link

        gender = _gender(words, mention, beliefs.genders[at])
        if at in names:
            gender = name_genders[names[at]]
        for entity in support:
            if gender and entity.gender not in ("", gender):
                support[entity] *= CLASH
        options = {Entity(): is_new * NEW[mention.kind], **support}
        if at in names:
            known = {named[bearer]: support[named[bearer]] for bearer in people[names[at]] if bearer in named}
            options = known or {entity: value for entity, value in options.items() if entity.bearer is None}
        entity = max(options, key=options.__getitem__)
        if at in names and entity.bearer is None:
            entity.bearer = people[names[at]][0]
            named[entity.bearer] = entity
        entity.mentions.append(mention)
        if gender:
            entity.votes[gender] += 1
        entity_of.append(entity)
    return list(dict.fromkeys(entity_of))


def _gender(words: Words, mention: Mention, beliefs: NDArray[np.float32]) -> str:
    if mention.kind == Kind.PRONOUN:
        person = PRONOUNS.get(words.texts[mention.first].lower(), "")
        return "they" if person == "we" else person if person in GENDERS else ""
    return _if_sure(beliefs)


def _name_genders(names: dict[int, Name], beliefs: Beliefs) -> dict[Name, str]:
    uses: defaultdict[Name, list[int]] = defaultdict(list)
    for at, name in names.items():
        uses[name].append(at)
    return {name: name.gender or _if_sure(beliefs.genders[rows].mean(axis=0)) for name, rows in uses.items()}


def _if_sure(beliefs: NDArray[np.float32]) -> str:
    return GENDERS[beliefs.argmax()] if beliefs.max() > SURE else ""
