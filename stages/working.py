"""What the stages that work on one document after another share."""

from collections.abc import Iterable, Iterator

from stages.declared import declared
from tropeline.core.folders import cache_folder
from tropeline.core.progress import track
from tropeline.work.job import Item, Job, Result
from tropeline.work.running import Label, run_job


def work(
    stage: str, job: Job[Item, Result], items: Iterable[tuple[Label, Item]], total: int
) -> Iterator[tuple[Label, Result]]:
    """Each item's label and result. Cached results go stale with the library code in the stage's `deps`."""
    code = [dep.removeprefix("tropeline/") for dep in declared(stage, "deps") if dep.startswith("tropeline/")]
    return track(run_job(job, items, cache_folder() / "results", code), stage, total)
