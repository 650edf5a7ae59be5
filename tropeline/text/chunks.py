"""A stream of stories in portions: enough to keep the cores busy, and few enough to hold."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from tropeline.core.errors import TropelineError

T = TypeVar("T")
CHARACTERS_AT_ONCE = 150_000


def in_chunks(stories: Iterable[T], characters: Callable[[T], int]) -> Iterator[list[T]]:
    """The stories before one that is refused still come."""
    chunk, size = [], 0
    try:
        for story in stories:
            chunk.append(story)
            if (size := size + characters(story)) >= CHARACTERS_AT_ONCE:
                yield chunk
                chunk, size = [], 0
    except TropelineError:
        yield from filter(None, [chunk])
        raise
    yield from filter(None, [chunk])
