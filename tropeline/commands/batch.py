"""Runs a command over its stories: results to the output, and progress and faults to standard error."""

import gc
import hashlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib.metadata import version
from itertools import islice, tee
from pathlib import Path
from typing import Generic, TypeVar

import typer

from tropeline.commands.inputs import Content, Item, Reader, Source, read_items
from tropeline.commands.outputs import check_output, is_output, open_output
from tropeline.commands.printing import printable
from tropeline.commands.views import View
from tropeline.core.errors import TropelineError
from tropeline.core.files import digest_of_files
from tropeline.core.progress import console, progress
from tropeline.sources.documents import Unread

Result = TypeVar("Result")
NOTHING_READ, SOME_UNREAD = 1, 3  # exit codes; 2 is for a wrong option


@dataclass(frozen=True)
class Batch(Generic[Content, Result]):
    files: Sequence[Source]
    read: Reader[Content]
    load: Callable[[], Callable[[Iterable[Content]], Iterable[Result]]]  # the model, as a stream's function
    view: View[Result]
    settings: object  # whatever else the results depend on
    model: Path | None = None
    counted: str = "stories"

    def run(self, output: Path | None) -> None:
        files = [file for file in self.files if not self._is_earlier_result(file, output)]
        replace(self, files=files)._run(output)

    def _run(self, output: Path | None) -> None:
        inputs = [file.path for file in self.files] + (sorted(self.model.glob("*.*")) if self.model else [])
        check_output(output, inputs)
        good, bad = self._survey()
        with _without_collecting():
            work = self.load()
        with open_output(output, self._identity(inputs) if output and self.view.resumes else None) as out:
            if out.done:
                console.print(f"Going on after the {out.done:,} {self.counted} that are done.")
            else:
                out.write(self.view.file_mark * bool(output) + self.view.head())
            has_room = output is not None or not sys.stdout.isatty()  # for a bar, clear of the results
            with progress(self.counted.title(), good + bad - out.done, bar=good > 1 and has_room) as advance:
                for text in self._texts(islice(read_items(self.files, self.read), out.done, None), work):
                    out.write(text, stories=1)
                    advance(1)
            out.write(self.view.foot())
        if bad:
            console.print(f"{bad:,} of {good + bad:,} could not be read, as listed above.")
            raise typer.Exit(SOME_UNREAD)

    def _is_earlier_result(self, file: Source, output: Path | None) -> bool:
        """As when `detect . -o tropes.csv` runs again, or the shell has just made the file."""
        if not (file.is_in_folder and is_output(file.path, output)):
            return False
        with file.path.open(encoding="utf-8-sig", errors="replace", newline="") as earlier:
            opening, head = earlier.read(1000), self.view.head()[:1000]
        if opening and head:
            return opening.startswith(head)
        has_stories = any(isinstance(item, Item) for item in read_items([file], self.read))
        return (not opening or opening.startswith('{"id": ')) and not has_stories

    def _survey(self) -> tuple[int, int]:
        """Reads all input once before any model loads, so that each fault is told at once."""
        good = bad = 0
        for item in read_items(self.files, self.read):
            if isinstance(item, Unread):
                console.print(printable(f"Error: {item.message}"))
                bad += 1
            else:
                good += 1
        if not good:
            raise typer.Exit(NOTHING_READ)
        if good > self.view.most_stories:
            raise TropelineError(
                f"There are {good:,} stories, and one page holds at most {self.view.most_stories:,}. "
                "Split them, or use --format csv."
            )
        return good, bad

    def _texts(
        self, items: Iterable[Item[Content] | Unread], work: Callable[[Iterable[Content]], Iterable[Result]]
    ) -> Iterator[str]:
        waiting, ahead = tee(items)
        results = iter(work(item.content for item in ahead if isinstance(item, Item)))
        for item in waiting:
            if isinstance(item, Item):
                yield self.view.story(item.id, next(results))
            else:
                yield self.view.unread(item.message)

    def _identity(self, inputs: Sequence[Path]) -> str:
        names = [file.name for file in self.files]
        run = version("tropeline"), type(self.view).__name__, self.settings, names, digest_of_files(inputs)
        return hashlib.sha256(repr(run).encode()).hexdigest()


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Imports make a million objects that never die. Searching them for garbage is much of a cold start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
