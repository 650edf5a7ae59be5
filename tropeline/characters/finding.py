"""Characters in texts as users have them: cleaned as in training, with offsets into the texts as given."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import NamedTuple

from tropeline.characters.backends import Resolver
from tropeline.characters.cast import Cast, Character
from tropeline.characters.graph import Edges, edges
from tropeline.text.cleaning import clean
from tropeline.text.sentences import split_sentences
from tropeline.text.story import Span, Story


class Found(NamedTuple):
    cast: Cast
    sentences: list[Span]
    edges: Edges


def find_characters(texts: Iterable[str], resolver: Resolver) -> Iterator[Found]:
    prepared, ahead = tee((tidy, Story(tidy.text, split_sentences(tidy.text))) for tidy in map(clean, texts))
    for (tidy, story), cast in zip(prepared, resolver.casts(story for _, story in ahead), strict=True):
        yield Found(
            [Character(one.name, [tidy.original(span) for span in one.mentions]) for one in cast],
            [tidy.original(span) for span in story.sentences],
            edges(story, cast),
        )
