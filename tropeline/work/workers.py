"""Where a job runs: in this process, in a process for each core, or on a Dask cluster."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import get_context, parent_process
from typing import Any

from joblib import cpu_count

from tropeline.core.errors import TropelineError
from tropeline.core.progress import console
from tropeline.work.job import Job

MOST_PROCESSES = 8  # by default: each may hold a network


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: Callable[[], int]  # a cluster may grow
    are_remote: bool = False


@contextmanager
def open_workers(job: Job[Any, Any]) -> Iterator[Workers]:
    """Those of the Dask scheduler that TROPELINE_SCHEDULER names, or else this machine's."""
    address = os.environ.get("TROPELINE_SCHEDULER")
    with _cluster(address) if address else _this_machine(job) as workers:
        yield workers


@contextmanager
def _this_machine(job: Job[Any, Any]) -> Iterator[Workers]:
    wanted = os.environ.get("TROPELINE_PROCESSES") or str(min(cpu_count(), MOST_PROCESSES))
    if not wanted.isdecimal() or not int(wanted):
        raise TropelineError(f"TROPELINE_PROCESSES is {wanted!r}. Give a whole number from 1, or unset it.")
    count = 1 if job.fills_the_machine() else int(wanted)
    pool = ThreadPoolExecutor(1) if count == 1 else ProcessPoolExecutor(count, get_context("spawn"), _serve)
    try:
        yield Workers(pool, lambda: count)
    except BrokenExecutor:
        raise TropelineError(
            "A worker process was killed, perhaps for want of memory. Run again to go on from there; "
            "TROPELINE_PROCESSES=1 takes the least memory."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _serve() -> None:
    """Makes a worker process end at once with its parent, and on Ctrl-C."""

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise TropelineError("TROPELINE_SCHEDULER is set, which needs Tropeline's `dask` extra.") from None
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TropelineError(
            f"TROPELINE_SCHEDULER: no Dask scheduler answers at {address}: {error}"
        ) from None
    with client:
        if not client.nthreads():
            console.print("Waiting for a Dask worker to join.")
        try:
            yield Workers(
                client.get_executor(pure=False), lambda: sum(client.nthreads().values()), are_remote=True
            )
        except KilledWorker as error:
            raise TropelineError(f"Dask's workers keep dying, perhaps for want of memory: {error}") from None
