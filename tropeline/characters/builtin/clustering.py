"""Gathers mentions into people. The network ranks the choices; names, gender and kinship weigh on them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tropeline.characters.aliases import Name, bearers
from tropeline.characters.builtin.network import GENDERS
from tropeline.characters.words import PRONOUNS, Kind, Mention, Words

SURE = 0.98  # the belief at which the network's guess of a gender counts
# Factors on the network's support for an entity.
OTHER_GENDER = 0.02
OTHER_OWNER = 0.1  # "his mother", for one who is known as someone else's mother
SAME_OWNER = 10.0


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
    plurality: float = 0  # the network's belief that a mention is plural, summed
    owners: dict[str, set["Entity"]] = field(default_factory=dict)  # whose "wife" it is, and so on

    @property
    def gender(self) -> str:
        return max(self.votes, key=self.votes.__getitem__, default="")

    @property
    def is_group(self) -> bool:
        return self.plurality > len(self.mentions) / 2


def cluster(words: Words, mentions: Sequence[Mention], beliefs: Beliefs) -> list[Entity]:
    clustering = _Clustering(words, mentions, beliefs)
    return list(dict.fromkeys(clustering.entity(at) for at in range(len(mentions))))


class _Clustering:
    def __init__(self, words: Words, mentions: Sequence[Mention], beliefs: Beliefs) -> None:
        self.words, self.mentions, self.beliefs = words, mentions, beliefs
        self.names = {at: Name.of(words.core(m)) for at, m in enumerate(mentions) if m.kind == Kind.NAME}
        self.uses: defaultdict[Name, list[int]] = defaultdict(list)
        for at, name in self.names.items():
            self.uses[name].append(at)
        self.name_genders = {
            name: _if_sure(beliefs.genders[at].mean(axis=0)) for name, at in self.uses.items()
        }
        self.people = bearers(self.names.values(), self.name_genders)
        self.named: dict[int, Entity] = {}
        self.decided: dict[int, Entity] = {}

    def entity(self, at: int) -> Entity:
        """Who a mention is. The first call decides, from the mentions decided so far."""
        if at not in self.decided:
            mention, owner, gender = self.mentions[at], self._owner(at), self._gender(at)
            head = self.words.core(mention)[-1].lower()
            entity = self.decided[at] = self._choose(at, self._support(at, gender, owner, head))
            entity.mentions.append(mention)
            entity.plurality += float(self.beliefs.genders[at, GENDERS.index("they")])
            # A name votes once, so that pronouns can outvote a wrong guess.
            if gender and (at not in self.names or self.uses[self.names[at]][0] == at):
                entity.votes[gender] += 1
            if owner:
                entity.owners.setdefault(head, set()).add(owner)
        return self.decided[at]

    def _owner(self, at: int) -> Entity | None:
        """Ann, for "Ann's brother" or "her brother". The inner mention is the next in reading order."""
        outer, *inner = self.mentions[at : at + 2]
        is_owned = outer.kind == Kind.PHRASE and inner and inner[0].first == outer.first
        return self.entity(at + 1) if is_owned and "and" not in self.words.core(outer) else None

    def _gender(self, at: int) -> str:
        if at in self.names:
            return self.name_genders[self.names[at]]
        if self.mentions[at].kind == Kind.PHRASE:
            return _if_sure(self.beliefs.genders[at])
        person = PRONOUNS.get(self.words.texts[self.mentions[at].first].lower(), "")
        return "they" if person == "we" else person if person in GENDERS else ""

    def _support(self, at: int, gender: str, owner: Entity | None, head: str) -> dict[Entity, float]:
        """For a new entity, and for each that has a candidate: the sum of its candidates' probabilities."""
        is_new, *links = self.beliefs.links[at].tolist()
        support = {Entity(): is_new}
        for candidate, link in zip(self.beliefs.candidates[at].tolist(), links, strict=True):
            if (entity := self.decided.get(candidate)) and entity is not owner:
                support[entity] = support.get(entity, 0) + link
        for entity in support:
            if gender and entity.gender not in ("", gender):
                support[entity] *= OTHER_GENDER
            if owner and head in entity.owners:
                support[entity] *= SAME_OWNER if owner in entity.owners[head] else OTHER_OWNER
        return support

    def _choose(self, at: int, support: dict[Entity, float]) -> Entity:
        """A name goes to one of its bearers, by choice a prominent one, or else to someone nameless."""
        if at not in self.names:
            return max(support, key=support.__getitem__)
        people = self.people[self.names[at]]
        if known := [self.named[person] for person in people if person in self.named]:
            return max(known, key=lambda entity: (support.get(entity, 0) + 0.01) * len(entity.mentions))
        entity = max((entity for entity in support if entity.bearer is None), key=support.__getitem__)
        entity.bearer, self.named[people[0]] = people[0], entity
        return entity


def _if_sure(beliefs: NDArray[np.float32]) -> str:
    return GENDERS[beliefs.argmax()] if beliefs.max() > SURE else ""
