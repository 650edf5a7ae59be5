"""Streams documents through a job, and computes only those that the cache lacks."""

import hashlib
import importlib.metadata
import platform
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from tropeline.core.errors import TropelineError
from tropeline.core.files import digest_of_files
from tropeline.core.progress import console
from tropeline.work.cache import Cache
from tropeline.work.job import Item, Job, Result
from tropeline.work.workers import Workers, open_workers

Label = TypeVar("Label")
PACKAGE = Path(__file__).parents[1]
LIBRARIES = ("charset-normalizer", "numpy", "spacy", "tokenizers", "torch", "transformers")
CHUNKS_AHEAD = 16  # enough to keep workers busy when few of a chunk's documents are new

_loading = threading.Lock()


class Document(NamedTuple, Generic[Label, Item]):
    label: Label
    item: Item
    path: Path  # in the cache
    content: bytes | None  # its result, if the cache has it


def run_job(
    job: Job[Item, Result], items: Iterable[tuple[Label, Item]], cache_root: Path, code: Sequence[str]
) -> Iterator[tuple[Label, Result]]:
    """Each item's label and result, in order. `code` lists what the job uses of the package's files."""
    with open_workers(job) as workers:
        cache = Cache(cache_root / f"{type(job).__name__}-{_version(job, code, workers)[:16]}")
        started: deque[tuple[list[Document[Label, Item]], Future[list[bytes]] | None]] = deque()

        def finish_oldest() -> Iterator[tuple[Label, Result]]:
            chunk, future = started.popleft()
            computed = iter(future.result() if future else ())
            for label, _, path, content in chunk:
                if content is None:
                    cache.put(path, content := next(computed))
                yield label, job.parse(content)

        for chunk in _chunks(items, cache, job.characters_at_once()):
            new = [document.item for document in chunk if document.content is None]
            started.append((chunk, workers.executor.submit(partial(_compute, job, new)) if new else None))
            while started and (_is_done(started[0][1]) or len(started) > CHUNKS_AHEAD + 2 * workers.count):
                yield from finish_oldest()
        while started:
            yield from finish_oldest()


def _chunks(
    items: Iterable[tuple[Label, Item]], cache: Cache, characters: int
) -> Iterator[list[Document[Label, Item]]]:
    chunk, size = [], 0
    for label, item in items:
        path = cache.path(written := repr(item).encode())
        chunk.append(Document(label, item, path, cache.get(path)))
        if (size := size + len(written)) >= characters:
            yield chunk
            chunk, size = [], 0
    yield chunk


def _is_done(future: Future[Any] | None) -> bool:
    return future is None or future.done()


def _version(job: Job[Any, Any], code: Sequence[str], workers: Workers) -> str:
    """A digest of the job, its code, and its libraries and hardware where it runs."""
    here = _code_digest(code)
    if workers.are_remote:
        if not workers.count:
            console.print("Waiting for a Dask worker to join.")
        if workers.executor.submit(partial(_code_digest, code)).result() != here:
            raise TropelineError(
                "Dask's workers have other code than this project. Give them the same Tropeline."
            )
        setting = workers.executor.submit(partial(_setting, job)).result()
    else:
        setting = _setting(job)
    return hashlib.sha256(repr((job, here, setting)).encode()).hexdigest()


# These run on workers.


def _code_digest(code: Sequence[str]) -> str:
    return digest_of_files(PACKAGE / name for name in code)


def _setting(job: Job[Any, Any]) -> list[str]:
    return [job.version(), platform.python_version(), *map(importlib.metadata.version, LIBRARIES)]


def _compute(job: Job[Item, Any], items: Sequence[Item]) -> list[bytes]:
    with _loading:
        work = _loaded(job)
    return list(work(items))


@lru_cache(maxsize=1)
def _loaded(job: Job[Any, Any]) -> Callable[[Sequence[Any]], Iterable[bytes]]:
    return job.load()
