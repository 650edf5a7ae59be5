"""What the crawl stages share: the `crawl` params, the client that they steer, and how a crawl ends."""

from pathlib import Path

from stages.project import section
from tropeline.core.errors import TropelineError
from tropeline.core.progress import console
from tropeline.sources.http import Client, CrawlSettings
from tropeline.sources.manifest import Manifest


def settings() -> CrawlSettings:
    return section("crawl", CrawlSettings)


def open_client() -> Client:
    return Client(settings())


def check_manifest(manifest: Manifest, kind: str, folder: Path) -> None:
    """Prints the outcomes and fails when too much is missing. Call it inside the client's `with` block.

    A failed stage publishes no `folder`, so its manifest is left beside it.
    """
    console.print(manifest.summary(kind))
    left_behind = folder.with_name(f"{folder.name}.failed.parquet")
    left_behind.unlink(missing_ok=True)
    try:
        manifest.check(kind, settings().max_missing)
    except TropelineError as error:
        left_behind.parent.mkdir(parents=True, exist_ok=True)
        manifest.write(left_behind)
        raise TropelineError(f"{error} Every outcome is in {left_behind}.") from None
