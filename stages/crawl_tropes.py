"""Gets films, their synopses and their tropes: TiMoS, a new corpus from TVTropes, or a user's table."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from stages import crawling
from stages.project import check_input, data, params, run, section
from tropeline.core.files import publishing
from tropeline.core.progress import console
from tropeline.sources import timos
from tropeline.sources.manifest import Manifest
from tropeline.sources.mpst import read_synopses
from tropeline.sources.own import TableSettings, own_corpus
from tropeline.sources.tvtropes.corpus import build_corpus


@dataclass(frozen=True, kw_only=True)
class CrawlTropesSettings(TableSettings):
    source: Literal["timos", "tvtropes", "file"]
    synopses: Path | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.source == "timos") != (self.synopses is None):
            raise ValueError(
                "sources tvtropes and file need synopses, the path of a table; timos brings its own"
            )


def settings() -> CrawlTropesSettings:
    chosen = section("crawl_tropes", CrawlTropesSettings)
    check_input(chosen.synopses, "crawl_tropes.synopses")
    return chosen


def main() -> None:
    chosen, folder, manifest = settings(), data("crawl_tropes"), Manifest()
    with crawling.open_client() as client, crawling.kept_on_failure(manifest, folder):
        if chosen.synopses is None:
            corpus = timos.download(client, manifest)
        elif chosen.source == "file":
            corpus = own_corpus(chosen.synopses, chosen, params()["seed"], manifest)
        else:
            corpus = build_corpus(client, read_synopses(chosen.synopses), chosen, params()["seed"], manifest)
    console.print(manifest.summary("film"))
    with publishing(folder) as out:
        corpus.write(out)
        manifest.write(out / "manifest.parquet")


if __name__ == "__main__":
    run(main)
