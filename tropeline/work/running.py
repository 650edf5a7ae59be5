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

from tropeline.work.cache import Cache
from tropeline.work.code import Code
from tropeline.work.job import Item, Job, Result
from tropeline.work.workers import Workers, open_workers

Label = TypeVar("Label")
LIBRARIES = ("charset-normalizer", "numpy", "spacy", "tokenizers", "torch", "transformers")
CHUNKS_AHEAD = 16  # enough to keep workers busy when few of a chunk's documents are new

_loading = threading.Lock()


class Document(NamedTuple, Generic[Label, Item]):
    label: Label
    item: Item
    path: Path  # in the cache
    content: bytes | None  # its result, if the cache has it


def run_job(
    job: Job[Item, Result], items: Iterable[tuple[Label, Item]], cache_root: Path, files: Sequence[str]
) -> Iterator[tuple[Label, Result]]:
    """Each item's label and result, in order. `files` are those of the package that the job uses."""
    with open_workers(job) as workers:
        version = _version(job, code := Code.of(files), workers)
        cache = Cache(cache_root / f"{type(job).__name__}-{version[:16]}")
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
            compute = partial(_compute, job, code, version, new)
            started.append((chunk, workers.executor.submit(compute) if new else None))
            while started and (_is_done(started[0][1]) or len(started) > CHUNKS_AHEAD + 2 * workers.count()):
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


def _version(job: Job[Any, Any], code: Code, workers: Workers) -> str:
    """A digest of the job, its code, and its libraries and hardware where it runs."""
    setting = (
        workers.executor.submit(partial(_setting, job, code)).result()
        if workers.are_remote
        else _setting(job, code)
    )
    return hashlib.sha256(repr((job, code.digest, setting)).encode()).hexdigest()


# These run on workers.


def _setting(job: Job[Any, Any], code: Code) -> list[str]:
    code.check()
    return [job.version(), platform.python_version(), *map(importlib.metadata.version, LIBRARIES)]


def _compute(job: Job[Item, Any], code: Code, version: str, items: Sequence[Item]) -> list[bytes]:
    code.check()
    with _loading:
        work = _loaded(job, version)
    return list(work(items))


@lru_cache(maxsize=1)
def _loaded(job: Job[Any, Any], version: str) -> Callable[[Sequence[Any]], Iterable[bytes]]:
    """A worker outlives a stage, so it loads a job again when its model has changed."""
    return job.load()
