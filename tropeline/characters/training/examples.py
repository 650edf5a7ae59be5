"""Training examples: labelled works as words, cut at random and often restyled to read like a synopsis."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from tropeline.characters.builtin.network import GENDERS
from tropeline.characters.builtin.pairs import in_reading_order
from tropeline.characters.given_names import GIVEN_NAMES
from tropeline.characters.training.lexicon import (
    ENDINGS,
    OPPOSITES,
    PRESENT_TENSE,
    RANKS,
    SURNAMES,
    SYLLABLES,
    TITLES_KEPT,
)
from tropeline.characters.words import PRONOUNS, Kind, Mention, Words, is_possessive
from tropeline.sources.litbank import Work

KINDS = {"PROP": Kind.NAME, "NOM": Kind.PHRASE, "PRON": Kind.PRONOUN}
GENDER_OF_TITLE = {"Mr.": "he", "Mr": "he", "Sir": "he", "Mrs.": "she", "Mrs": "she", "Miss": "she"}
KEPT_IN_NAMES = {*GENDER_OF_TITLE, *RANKS, *TITLES_KEPT}
BEFORE_PARTICIPLE = frozenset("had have has having was were is are be been being a the".split())


@dataclass(frozen=True)
class Example:
    words: Words
    chains: dict[Mention, int]  # in reading order
    genders: dict[int, str]  # of the chains whose pronouns tell

    @classmethod
    def of(cls, work: Work) -> "Example":
        words = Words.of(work.story)
        starts, ends = zip(*words.spans, strict=True)
        chain_of = {span: chain for span, _, chain in work.people}
        for pair in work.appositions:  # to a reader, "his wife" and "Ann" are one
            one, other = (chain_of[span] for span in pair)
            chain_of = {span: other if chain == one else chain for span, chain in chain_of.items()}
        chains = {
            Mention(bisect_right(ends, span.start), bisect_left(starts, span.end) - 1, KINDS[kind]): chain_of[
                span
            ]
            for span, kind, _ in work.people
        }
        votes: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for mention, chain in chains.items():
            opening = words.texts[mention.first]
            person = (
                PRONOUNS.get(opening.lower())
                if mention.kind == Kind.PRONOUN
                else GENDER_OF_TITLE.get(opening)
            )
            if (gender := "they" if person == "we" or _is_plural(words.core(mention)) else person) in GENDERS:
                votes[chain][gender] += 1
        genders = {chain: counts.most_common(1)[0][0] for chain, counts in votes.items()}
        return cls(words, {mention: chains[mention] for mention in in_reading_order(words, chains)}, genders)

    def cut(self, parts: int, random: np.random.Generator) -> Iterator["Example"]:
        """Passages of uneven length, each from the start of a sentence."""
        words = self.words
        places = (np.arange(1, parts) + random.uniform(-0.4, 0.4, parts - 1)) * len(words) / parts
        cuts = [bisect_left(words.sentences, words.sentences[int(place)]) for place in places]
        for start, end in pairwise([0, *cuts, len(words)]):
            chains = {
                Mention(first - start, last - start, kind): chain
                for (first, last, kind), chain in self.chains.items()
                if start <= first and last < end
            }
            if chains:
                passage = Words(*(column[start:end] for column in vars(words).values()))
                yield Example(passage, chains, self.genders)

    def with_texts(self, texts: Sequence[str]) -> "Example":
        return replace(self, words=replace(self.words, texts=texts))


def _is_plural(core: Sequence[str]) -> bool:
    return len(core) > 1 and bool(re.fullmatch(r"[a-z]+[^s'u]s|(?:wo)?men|people|children", core[-1]))


def _new_name(gender: str, random: np.random.Generator) -> str:
    """A given name, or a surname where there is no gender. Some are invented, as many in stories are."""
    if random.random() < 0.25:
        endings = ENDINGS.get(gender, ENDINGS["he"] + SYLLABLES)
        return f"{random.choice(SYLLABLES)}{random.choice(endings)}".title()
    names = GIVEN_NAMES.get(gender, SURNAMES)
    return names[random.integers(len(names))]


def with_genders_swapped(example: Example) -> Example:
    """So that no role or unknown name suggests a gender. `with_new_names` must follow."""
    texts = list(example.words.texts)
    for mention in example.chains:
        for at, word in enumerate(example.words.core(mention), start=mention.first):
            new = OPPOSITES.get(word.lower())
            if word.lower() == "her":
                new = "his" if is_possessive("her", "".join(example.words.texts[at + 1 : at + 2])) else "him"
            if new:
                texts[at] = new.capitalize() if word[0].isupper() else new
    genders = {chain: OPPOSITES.get(gender, gender) for chain, gender in example.genders.items()}
    return replace(example.with_texts(texts), genders=genders)


def with_new_names(example: Example, random: np.random.Generator) -> Example:
    """Swaps each word of a name for a modern one, and some titles for given names or ranks."""
    texts = list(example.words.texts)
    swaps: dict[str, str] = {}
    titles: dict[tuple[int, str], str] = {}
    names = [mention for mention in example.chains if mention.kind == Kind.NAME]
    for mention in sorted(names, key=lambda name: name.first - name.last):  # full names first
        chain, core = example.chains[mention], example.words.core(mention)
        gender = example.genders.get(chain) or str(random.choice(["he", "she"]))
        for at, word in enumerate(core):
            if word in GENDER_OF_TITLE and len(core) == 2:
                choices = [word, _new_name(GENDER_OF_TITLE[word], random), random.choice(RANKS)]
                new = random.choice(choices, p=[0.4, 0.5, 0.1])
                texts[mention.first + at] = titles.setdefault((chain, word), str(new))
            elif word.istitle() and word not in KEPT_IN_NAMES and not word.endswith("."):
                is_surname = at == len(core) - 1 and (at > 0 or random.random() < 0.2)
                swaps.setdefault(word, _new_name("" if is_surname else gender, random))
    for first, last, _ in names:
        for at in range(first, last + 1):
            texts[at] = swaps.get(example.words.texts[at], texts[at])
    return example.with_texts(texts)


def with_names_for_pronouns(example: Example, random: np.random.Generator, share: float = 0.6) -> Example:
    """Names people afresh in each sentence, as synopses do, where the author had a pronoun."""
    texts = list(example.words.texts)
    names: dict[int, str] = {}
    latest_sentence: dict[int, int] = {}
    chains = {}
    for mention, chain in example.chains.items():
        word, sentence = texts[mention.first].lower(), example.words.sentences[mention.first]
        if mention.kind == Kind.NAME:
            core = example.words.core(mention)
            names[chain] = core[-1 if core[0] in KEPT_IN_NAMES or not core[0].istitle() else 0]
        elif word in ("he", "she", "him") and chain in names and mention.kind == Kind.PRONOUN:
            is_first_in_sentence = latest_sentence[chain] != sentence
            if is_first_in_sentence and random.random() < share:
                texts[mention.first], mention = names[chain], mention._replace(kind=Kind.NAME)
        latest_sentence[chain] = sentence
        chains[mention] = chain
    return replace(example.with_texts(texts), chains=chains)


def in_present_tense(example: Example, vocabulary: Container[str]) -> Example:
    """Roughly: a regular verb is one whose present tense is in the vocabulary."""
    texts = list(example.words.texts)
    for at, (before, word) in enumerate(pairwise(example.words.texts), start=1):
        if before.lower() in {*BEFORE_PARTICIPLE, "i", "you", "we", "they"} or example.words.turns[at]:
            continue
        if word in PRESENT_TENSE:
            texts[at] = PRESENT_TENSE[word]
        elif re.fullmatch("[a-z]{3,}ed", word):
            guesses = (word[:-1] + "s", word[:-2] + "s", re.sub(r"(.)\1ed$", r"\1s", word))
            texts[at] = next((guess for guess in guesses if guess in vocabulary), word)
    return example.with_texts(texts)


def with_words_hidden(example: Example, random: np.random.Generator, share: float, mask: str) -> Example:
    """Masks some words, so that the network cannot learn a work by heart."""
    draws = random.random(len(example.words))
    return example.with_texts(
        [
            mask if draw < share and text.islower() and text not in PRONOUNS else text
            for text, draw in zip(example.words.texts, draws, strict=True)
        ]
    )
