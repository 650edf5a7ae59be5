"""Characters in texts as users have them, which are cleaned as in training."""

from collections.abc import Iterable, Iterator
from itertools import tee

from tropeline.characters.backends import Coref, Resolver, load_resolver
from tropeline.characters.cast import Character
from tropeline.characters.found import Found
from tropeline.characters.graph import edges
from tropeline.text.checks import checked_stories
from tropeline.text.cleaning import Cleaned, clean
from tropeline.text.sentences import split_sentences
from tropeline.text.story import Story


def find_characters(texts: Iterable[str], resolver: Resolver | None = None) -> Iterator[Found]:
    """Each text's characters, by default from the built-in resolver."""
    prepared, ahead = tee(map(_prepared, checked_stories(texts)))
    casts = (resolver or load_resolver(Coref())).casts(story for *_, story in ahead)
    for (text, tidy, story), cast in zip(prepared, casts, strict=True):
        characters = [Character(one.name, [tidy.original(span) for span in one.mentions]) for one in cast]
        yield Found(
            text, characters, [tidy.original(span) for span in story.sentences], edges(story, cast), story
        )


def _prepared(text: str) -> tuple[str, Cleaned, Story]:
    tidy = clean(text)
    return text, tidy, Story(tidy.text, split_sentences(tidy.text))
