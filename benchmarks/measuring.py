"""What the benchmarks share: their text, a project to run in, and the clock."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import psutil

from tropeline.core.tables import read_table


class Cost(NamedTuple):
    seconds: float
    gigabytes: float  # the peak over all of a command's processes, without files that they map

    def __str__(self) -> str:
        return f"{self.seconds:6.1f} s {self.gigabytes:4.1f} GB"


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def synopses(profile: str, count: int) -> list[str]:
    """The last raw ones of a profile. If they run out they repeat, so each is given an ending of its own."""
    texts = read_table(Path("data", profile, "crawl_tropes", "films.parquet"), ["text"])["text"].dropna()
    return [f"{text} Reel {number} ends." for number, text in enumerate(islice(cycle(texts[::-1]), count))]


def pairs_of_paragraphs(profile: str, count: int) -> list[tuple[str, str]]:
    rows = read_table(Path("data", profile, "pairs", "pairs.parquet"), ["first", "second"])[::-2]
    return list(islice(cycle(zip(rows["first"], rows["second"], strict=True)), count))


def words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


@contextmanager
def new_project() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        run(Path(folder), "tropeline", "init", "project")
        yield Path(folder, "project")


def run(folder: Path, *command: str | Path) -> Cost:
    """Runs a command of this environment, with a result cache that belongs to `folder`."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "TROPELINE_CACHE": str(folder / ".dvc/tmp/results")}
    started, peak = time.perf_counter(), 0
    with TemporaryFile("w+") as log, ThreadPoolExecutor(1) as waiter:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        ended = waiter.submit(process.wait)
        while wait([ended], timeout=0.1).not_done:
            with suppress(psutil.Error):
                peak = max(peak, _memory(psutil.Process(process.pid)))
        if process.returncode:
            log.seek(0)
            sys.exit(log.read())
    return Cost(time.perf_counter() - started, peak / 1e9)


def _memory(process: psutil.Process) -> int:
    memories = [one.memory_info() for one in (process, *process.children(recursive=True))]
    return sum(memory.rss - getattr(memory, "shared", 0) for memory in memories)
