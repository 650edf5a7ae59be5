"""Progress and time left, on standard error: a bar in a terminal, a line now and then in a log."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress

T = TypeVar("T")
SECONDS_BETWEEN_LINES = 20
NAMES_SHOWN = 20

console = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)


@contextmanager
def progress(description: str, total: int, bar: bool = True) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with each amount of work done. Without `bar`, a terminal shows nothing."""
    if console.is_terminal:
        with Progress(console=console, transient=True, redirect_stdout=False, disable=not bar) as shown:
            task = shown.add_task(description, total=total)
            yield lambda amount: shown.advance(task, amount)
        return

    started = reported = time.monotonic()
    done = 0

    def advance(amount: int) -> None:
        nonlocal done, reported
        done += amount
        if done and (now := time.monotonic()) - reported >= SECONDS_BETWEEN_LINES:
            left = timedelta(seconds=round((now - started) * max(total - done, 0) / done))
            console.print(f"{description}: {done:,} of {total:,}, {left} left")
            reported = now

    yield advance


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yields the items while showing progress. Give `total` for an iterable that has no length."""
    if total is None:
        assert isinstance(items, Collection)
        total = len(items)
    with progress(description, total) as advance:
        for item in items:
            yield item
            advance(1)


def some_of(names: Sequence[str]) -> str:
    """For a message, which should not run to pages."""
    rest = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
    return f"{', '.join(names[:NAMES_SHOWN])}{rest}."
