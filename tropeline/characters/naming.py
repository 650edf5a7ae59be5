"""Turns chains of mentions into a cast, each character under its best name."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tropeline.characters.aliases import Name
from tropeline.characters.cast import Cast, Character
from tropeline.characters.words import Kind, Mention, Words
from tropeline.text.story import Story

LONGEST_PHRASE = 6  # words


def cast_of(story: Story, words: Words, chains: Iterable[Sequence[Mention]]) -> Cast:
    cast = [
        Character(_best_name(story, words, chain), sorted(words.span(mention) for mention in chain))
        for chain in chains
    ]
    return sorted(cast, key=lambda character: character.mentions[0])


def _best_name(story: Story, words: Words, chain: Sequence[Mention]) -> str:
    """The fullest name; failing that, the phrase used most; failing that, the first pronoun."""
    best_kind = min(mention.kind for mention in chain)
    mentions = sorted(mention for mention in chain if mention.kind == best_kind)
    if best_kind == Kind.NAME:
        mentions = [_proper_part(words, mention) for mention in mentions]
    elif best_kind == Kind.PHRASE:
        mentions = [_brief(words, mention) for mention in mentions]
    texts = [" ".join(story[words.span(mention)].split()) for mention in mentions]
    uses = Counter(texts)

    def merit(at: int) -> tuple[int, ...]:
        name = Name.of(words.core(mentions[at]))
        if best_kind == Kind.NAME:
            return min(len(name.words), 2), len(name.words) == 1 and bool(name.title), uses[texts[at]]
        return (uses[texts[at]] if best_kind == Kind.PHRASE else 0,)

    return texts[max(range(len(texts)), key=merit)]


def _brief(words: Words, mention: Mention) -> Mention:
    """A long phrase ends at its head."""
    is_long = mention.last - mention.first >= LONGEST_PHRASE
    return mention._replace(last=mention.first + len(words.core(mention)) - 1) if is_long else mention


def _proper_part(words: Words, mention: Mention) -> Mention:
    """Without the words that describe it: "Tom" in "young Tom"."""
    inside = range(mention.first + (words.texts[mention.first] in ("A", "An")), mention.last + 1)
    return mention._replace(first=next((at for at in inside if words.texts[at][0].isupper()), mention.first))
