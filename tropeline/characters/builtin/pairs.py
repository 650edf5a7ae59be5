"""Which earlier mentions each mention may refer to, and what plain rules can say about each such pair."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from tropeline.characters.words import PRONOUNS, Kind, Mention, Words, is_possessive

Ints = NDArray[np.int64]

RECENT = 40  # candidates that are simply the latest mentions
REMEMBERED = 16  # further back: the latest use of each name or phrase
NAMESAKES = 4  # at any distance: the latest mentions that share a word
CANDIDATES = RECENT + REMEMBERED + NAMESAKES
TAG_WORDS = 8  # how far from a quotation its speaker is named
ROLES = ("i", "you", "we", "he", "she", "they", "other pronoun", "name", "the", "a", "other phrase")
COARSE_ROLES = np.array([0, 1, 0, 2, 2, 2, 2, 3, 4, 4, 4])
NARRATION, TAG, QUOTED = range(3)
PLAIN, OBJECT, POSSESSIVE, REFLEXIVE = range(4)
STEPS = np.array([1, 2, 3, 4, 5, 7, 10, 15, 23, 35, 60, 120, 300])
FEATURE_ROWS = 2054  # the number of values that all features take together


def in_reading_order(words: Words, mentions: Iterable[Mention]) -> list[Mention]:
    """Text order, but a quoted "I" or "you" waits for its turn to end and for the tag after it."""
    turn_ends = {turn: at for at, turn in enumerate(words.turns) if turn}

    def place(mention: Mention) -> tuple[int, int, int]:
        turn = words.turns[mention.first]
        waits = turn and _role(words, mention) in ("i", "you", "we")
        return turn_ends[turn] + TAG_WORDS if waits else mention.first, mention.first, -mention.last

    return sorted(mentions, key=place)


class Pairs:
    """Candidates and features for mentions in reading order."""

    def __init__(self, words: Words, mentions: Sequence[Mention]) -> None:
        self.first, self.last, self.kind = np.array(mentions, np.int64).reshape(-1, 3).T
        self.role = np.array([ROLES.index(_role(words, mention)) for mention in mentions])
        self.sentence = np.array(words.sentences)[self.first]
        self.place, self.turn = np.array([_speech(words, mention) for mention in mentions]).T
        cores = [
            [word.lower().replace("dr.", "doctor") for word in words.core(mention)] for mention in mentions
        ]
        self.text, self.opening, self.middle, self.head = _numbered(
            [(" ".join(core), core[0], core[-2:][0], core[-1]) for core in cores]
        ).T
        self.is_single_word = np.array([len(core) == 1 for core in cores])
        self.case = np.array([_case(words, mention) for mention in mentions])
        following = [words.texts[min(mention.last + 1, len(words) - 1)] for mention in mentions]
        self.before_comma = np.array([word in (",", "named", "called") for word in following])
        self.is_foremost = np.diff(self.sentence, prepend=-1) != 0  # in its sentence, so often the subject
        self.uses = _times_seen(self.head)
        self.candidates = _candidates(mentions, cores)  # [mention, candidate], -1 where there is none

    def features(self, rows: slice) -> Ints:
        """[mention, candidate, feature]: rows of one embedding table."""
        j = self.candidates[rows]
        i = np.broadcast_to(np.arange(len(self.first))[rows, None], j.shape)
        role, other_role = COARSE_ROLES[self.role[i]], COARSE_ROLES[self.role[j]]
        kinds = (self.kind[i], 3), (self.kind[j], 3)
        inside = (self.first[j] <= self.first[i]) & (self.last[i] <= self.last[j])
        gap = self.first[i] - self.last[j]
        turns_apart = np.minimum(abs(self.turn[i] - self.turn[j]), 3)
        turns_apart[(self.place[i] == NARRATION) | (self.place[j] == NARRATION)] = 0
        sentences_apart = np.clip(self.sentence[i] - self.sentence[j], -1, 6) + 1
        beside = np.select([gap == 1, (gap == 2) & self.before_comma[j], gap == 2], [1, 2, 3])
        shares_given_name = (self.middle[i] == self.middle[j]) | (self.head[i] == self.middle[j])
        shares_given_name |= self.middle[i] == self.head[j]
        # Each feature crosses a few facts, given as (values, how many values there can be).
        crosses: list[Sequence[tuple[NDArray[np.generic], int]]] = [
            [(self.role[i], len(ROLES)), (self.role[j], len(ROLES))],
            [(role, 5), (other_role, 5), (self.place[i], 3), (self.place[j], 3), (turns_apart, 4)],
            [(role, 5), (_step(abs(gap)), len(STEPS) + 1), (gap < 0, 2)],
            [(role, 5), (_step(i - j), len(STEPS) + 1)],
            [(role, 5), (sentences_apart, 8), (self.is_foremost[i], 2), (self.is_foremost[j], 2)],
            [*kinds, (self.text[i] == self.text[j], 2), (self.head[i] == self.head[j], 2)],
            [
                (np.maximum(self.kind[i], self.kind[j]), 3),
                (self.head[i] == self.head[j], 2),
                (self.opening[i] == self.opening[j], 2),
                (shares_given_name, 2),
                (self.is_single_word[i], 2),
                (self.is_single_word[j], 2),
            ],
            [(self.role[i], len(ROLES)), kinds[1], (np.where(inside, 4, beside), 5)],
            [(self.case[i], 4), (self.case[j], 4), (np.clip(gap, 0, 6), 7), (sentences_apart == 1, 2)],
            [(role, 5), (other_role, 5), (np.minimum(_times_seen_in_row(self.role[j]), 3), 4)],
            [kinds[1], (_step(self.uses[j]), len(STEPS) + 1)],
        ]
        columns, offset = [], 0
        for cross in crosses:
            values, sizes = zip(*cross, strict=True)
            columns.append(offset + np.ravel_multi_index(values, sizes))
            offset += int(np.prod(sizes))
        return np.stack(columns, axis=-1)


def _role(words: Words, mention: Mention) -> str:
    opening = words.texts[mention.first].lower()
    if mention.kind == Kind.PHRASE:
        return {"the": "the", "this": "the", "that": "the", "a": "a", "an": "a"}.get(opening, "other phrase")
    return "name" if mention.kind == Kind.NAME else PRONOUNS.get(opening, "other pronoun")


def _speech(words: Words, mention: Mention) -> tuple[int, int]:
    """Whether the mention is quoted, is narration, or is narration beside a quotation; and of which turn."""
    first, last, _ = mention
    if words.turns[first]:
        return QUOTED, words.turns[first]
    for at in (*range(first - 1, first - 4, -1), *range(last + 1, last + TAG_WORDS)):
        if 0 <= at < len(words) and words.turns[at]:
            return TAG, words.turns[at]
    return NARRATION, 0


def _case(words: Words, mention: Mention) -> int:
    word, following, *_ = (text.lower() for text in (*words.texts[mention.last : mention.last + 2], ""))
    if is_possessive(word, following) or (following == "'s" and word not in PRONOUNS):
        return POSSESSIVE
    if word.endswith(("self", "selves")):
        return REFLEXIVE
    return OBJECT if word in ("me", "him", "her", "us", "them") else PLAIN


def _candidates(mentions: Sequence[Mention], cores: Sequence[Sequence[str]]) -> Ints:
    table = np.full((len(mentions), CANDIDATES), -1)
    latest_use: dict[
        tuple[str, ...], int
    ] = {}  # of each name or phrase that is no longer recent, oldest first
    latest_with: dict[tuple[str, ...], int] = {}
    for at, core in enumerate(cores):
        keys = [tuple(core), (core[-1],), (core[-2:][0],)]
        namesakes = [latest_with[key] for key in keys if key in latest_with]
        recent = range(at - 1, max(at - RECENT, 0) - 1, -1)
        found = {*recent, *islice(reversed(latest_use.values()), REMEMBERED), *namesakes}
        table[at, : len(found)] = sorted(found, reverse=True)
        latest_with.update(dict.fromkeys(keys, at))
        if (leaving := at - RECENT) >= 0 and mentions[leaving].kind != Kind.PRONOUN:
            latest_use.pop(tuple(cores[leaving]), None)
            latest_use[tuple(cores[leaving])] = leaving
    return table


def _numbered(rows: Sequence[Sequence[str]]) -> Ints:
    numbers: dict[str, int] = {}
    return np.array([[numbers.setdefault(text, len(numbers)) for text in row] for row in rows])


def _times_seen(values: Ints) -> Ints:
    seen: Counter[int] = Counter()
    counts = []
    for value in values.tolist():
        counts.append(seen[value])
        seen[value] += 1
    return np.array(counts)


def _times_seen_in_row(roles: Ints) -> Ints:
    """For each candidate, how many nearer ones have its role."""
    matches = roles[..., None] == np.arange(len(ROLES))
    counts: Ints = (matches.cumsum(axis=1) * matches).sum(axis=-1) - 1
    return counts


def _step(values: Ints) -> Ints:
    return np.searchsorted(STEPS, values, side="right")
