"""The `builtin` back end: finds mentions of people, links them, and keeps those who are characters."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import torch

from tropeline.characters.builtin.clustering import Beliefs, Entity, cluster
from tropeline.characters.builtin.mentions import settle
from tropeline.characters.builtin.network import LIKELY_OPENING, NOT_A_MENTION, Network, Reading
from tropeline.characters.builtin.pairs import Pairs, in_reading_order
from tropeline.characters.cast import Cast
from tropeline.characters.naming import cast_of
from tropeline.characters.words import Kind, Mention, Words
from tropeline.hardware import best_device, half_precision, on_each_core
from tropeline.text.chunks import in_chunks
from tropeline.text.story import Story

WEIGHTS = Path(__file__).with_name("weights")
LIKELY_MENTION = 0.6
MENTIONS_AT_ONCE = 128


class BuiltinResolver:
    def __init__(self, network: Network) -> None:
        self.network = network
        network.encoder.set_attn_implementation("sdpa")  # faster where no gradient is needed

    @classmethod
    def from_pretrained(cls, folder: Path = WEIGHTS) -> "BuiltinResolver":
        # oneDNN keeps a kernel for each length of story that it has met: gigabytes, seldom used again.
        for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
            os.environ.setdefault(name, "160")
        device = best_device()
        return cls(Network.from_pretrained(folder).to(device, half_precision(device)))

    def casts(self, stories: Iterable[Story]) -> Iterator[Cast]:
        for some in in_chunks(stories, lambda story: len(story.text)):
            yield from on_each_core(self._cast, some)

    def _cast(self, story: Story) -> Cast:
        words = Words.of(story)
        return cast_of(story, words, _characters(words, self.entities(words)))

    @torch.inference_mode()
    def entities(self, words: Words) -> list[Entity]:
        """Everyone that the words refer to, groups and passers-by included."""
        if not words:
            return []
        reading = self.network.read(words)
        mentions = in_reading_order(words, self._mentions(words, reading))
        return cluster(words, mentions, self._beliefs(words, reading, mentions)) if mentions else []

    def _mentions(self, words: Words, reading: Reading) -> list[Mention]:
        firsts = (self.network.openings(reading) > LIKELY_OPENING).nonzero()[:, 0]
        spans, logits = self.network.kinds(words, reading, firsts)
        doubts, order = logits.softmax(dim=1)[:, NOT_A_MENTION].sort(stable=True)
        likely = order[doubts < 1 - LIKELY_MENTION]
        rows = torch.column_stack([spans[likely], logits[likely, :NOT_A_MENTION].argmax(dim=1)]).tolist()
        return settle(words, (Mention(first, last, Kind(kind)) for first, last, kind in rows))

    def _beliefs(self, words: Words, reading: Reading, mentions: Sequence[Mention]) -> Beliefs:
        described, genders = self.network.describe(reading, mentions)
        pairs = Pairs(words, mentions)
        links = [
            self.network.links(described, genders, pairs, slice(start, start + MENTIONS_AT_ONCE))
            for start in range(0, len(mentions), MENTIONS_AT_ONCE)
        ]
        return Beliefs(
            genders.softmax(dim=1).cpu().numpy(),
            pairs.candidates,
            torch.cat(links).softmax(dim=1).cpu().numpy(),
        )


def _characters(words: Words, entities: Sequence[Entity]) -> Iterator[list[Mention]]:
    """Single people who have a name or are mentioned again.

    Pronouns alone make a character only of a narrator, and of a "he" or "she" whom nobody else could be.
    """
    people = [entity for entity in entities if not entity.is_group]
    described = {entity.gender for entity in people if any(m.kind != Kind.PRONOUN for m in entity.mentions)}
    for entity in people:
        first, *others = mentions = entity.mentions
        kind = min(mention.kind for mention in mentions)
        if kind == Kind.PRONOUN:
            narrates = any(words.texts[m.first] == "I" and not words.turns[m.first] for m in mentions)
            is_character = bool(others) and (narrates or entity.gender in {"he", "she"} - described)
        else:
            is_character = bool(others) or (kind == Kind.NAME and words.texts[first.first].lower() != "the")
        if is_character:
            yield mentions
