"""What the crawl stages share: the `crawl` params, the client that they steer, and how a crawl ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stages.project import section
from tropeline.core.errors import TropelineError
from tropeline.sources.manifest import Manifest
from tropeline.sources.web.client import Client, CrawlSettings


def settings() -> CrawlSettings:
    return section("crawl", CrawlSettings)


def open_client() -> Client:
    return Client(settings())


@contextmanager
def kept_on_failure(manifest: Manifest, folder: Path) -> Iterator[None]:
    """A failed stage publishes no `folder`, so its manifest is left beside it."""
    left_behind = folder.with_name(f"{folder.name}.failed.parquet")
    left_behind.unlink(missing_ok=True)
    try:
        yield
    except TropelineError as error:
        if manifest.entries:
            left_behind.parent.mkdir(parents=True, exist_ok=True)
            manifest.write(left_behind)
            error.args = (f"{error} The outcomes so far are in {left_behind}.",)
        raise
