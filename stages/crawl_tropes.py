"""Gets films, their synopses and their tropes."""

from dataclasses import dataclass
from typing import Literal

from stages import crawling
from stages.project import data, run, section
from tropeline.core.files import publishing
from tropeline.core.settings import Settings
from tropeline.sources import timos
from tropeline.sources.manifest import Manifest


@dataclass(frozen=True)
class CrawlTropesSettings(Settings):
    source: Literal["timos"]


def settings() -> CrawlTropesSettings:
    return section("crawl_tropes", CrawlTropesSettings)


def main() -> None:
    folder, manifest = data("crawl_tropes"), Manifest()
    with crawling.open_client() as client:
        corpus = timos.download(client, manifest)
        crawling.check_manifest(manifest, "film", folder)
    with publishing(folder) as out:
        corpus.write(out)
        manifest.write(out / "manifest.parquet")


if __name__ == "__main__":
    run(main)
