"""Fitting texts of any length into what a network reads at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Window(NamedTuple):
    """Token ids, special tokens included."""

    ids: list[int]
    second_segment: int  # where it starts; the window's length if there is none


def split_evenly(ids: list[int], room: int) -> list[list[int]]:
    """The fewest parts of at most `room` ids, all of about one length."""
    parts = max(1, -(-len(ids) // room))
    return [ids[len(ids) * part // parts : len(ids) * (part + 1) // parts] for part in range(parts)]


def around_join(first: list[int], second: list[int], room: int) -> tuple[list[int], list[int]]:
    """The end of `first` and the start of `second`. Each has half the room, and what the other leaves."""
    from_first = min(len(first), max(room // 2, room - len(second)))
    return first[len(first) - from_first :], second[: room - from_first]


def batch_by_length(lengths: Sequence[int], tokens: int, most_padding: float) -> Iterator[list[int]]:
    """Row numbers, longest first, in batches of at most `tokens` tokens."""
    batch: list[int] = []
    size = 0
    for row in sorted(range(len(lengths)), key=lambda row: -lengths[row]):
        size += lengths[row]
        if batch and (size > tokens or (len(batch) + 1) * lengths[batch[0]] - size > most_padding):
            yield batch
            batch, size = [], lengths[row]
        batch.append(row)
    if batch:
        yield batch
