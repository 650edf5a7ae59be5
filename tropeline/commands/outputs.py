"""Where results go: standard output, or a file that an interrupted run goes on with."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tropeline.core.errors import TropelineError
from tropeline.core.files import read_json, write_json


class Output:
    def __init__(
        self, stream: BinaryIO, done: int = 0, journal: Path | None = None, run: str | None = None
    ) -> None:
        self.done = done  # how many stories it holds, the failed ones counted
        self._stream, self._journal, self._run = stream, journal, run

    def write(self, text: str, stories: int = 0) -> None:
        self._stream.write(text.encode(errors="replace"))
        self._stream.flush()
        self.done += stories
        if self._journal and self._run and stories:
            write_json(self._journal, {"run": self._run, "stories": self.done, "bytes": self._stream.tell()})


def is_output(file: Path, path: Path | None) -> bool:
    """Whether results would be written to `file`, under whatever name."""
    with suppress(OSError):
        return os.path.samestat(file.stat(), path.stat() if path else os.fstat(sys.stdout.fileno()))
    return False


def check_output(path: Path | None, inputs: Sequence[Path]) -> None:
    if path and path.is_dir():
        raise TropelineError(f"{path} is a folder. Give --output the name of a file.")
    for file in inputs:
        if any(is_output(file, written) for written in (path, *(_companions(path) if path else ()))):
            raise TropelineError(f"{file} is an input. Write the results to another file.")


@contextmanager
def open_output(path: Path | None, run: str | None) -> Iterator[Output]:
    """A file grows as `NAME.partial`, and replaces NAME only when it is complete.

    `run` stands for all that the results depend on. What another run left behind is not continued, and
    without a `run` nothing is.
    """
    if path is None:
        yield Output(sys.stdout.buffer)
        return
    if path.exists() and not path.is_file():  # such as /dev/null, which must not be replaced
        with path.open("wb") as device:
            yield Output(device)
        return
    partial, journal = _companions(path)
    done = size = 0
    with suppress(OSError, ValueError, KeyError):
        if (last := read_json(journal))["run"] == run and partial.stat().st_size >= last["bytes"]:
            done, size = last["stories"], last["bytes"]
    if not done:
        journal.unlink(missing_ok=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    with partial.open("r+b" if done else "wb") as stream:
        stream.truncate(stream.seek(size))
        yield Output(stream, done, journal, run)
    partial.replace(path)
    journal.unlink(missing_ok=True)


def _companions(path: Path) -> tuple[Path, Path]:
    return path.with_name(f"{path.name}.partial"), path.with_name(f"{path.name}.progress")
