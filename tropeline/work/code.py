"""Making sure that a worker runs the code under whose name its results are cached."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from tropeline.core.errors import TropelineError
from tropeline.core.files import digest_of_files, sha256

PACKAGE = Path(__file__).parents[1]
_as_first_seen = cache(sha256)  # a process goes on running what it imported, whatever is on disk by now


@dataclass(frozen=True)
class Code:
    files: Sequence[str]  # and folders, in the package
    digest: str

    @classmethod
    def of(cls, files: Sequence[str]) -> Self:
        return cls(files, digest_of_files((PACKAGE / name for name in files), _as_first_seen))

    def check(self) -> None:
        if self != self.of(self.files):
            raise TropelineError(
                "A worker has other code than this project. Give it the same Tropeline, and restart it."
            )
