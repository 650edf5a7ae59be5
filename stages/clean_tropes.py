"""Cleans the synopses, cuts them into sentences, and drops films that would spoil an experiment."""

import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa

from stages.project import data, run, section
from stages.working import work
from tropeline.core.files import publishing, write_json
from tropeline.core.progress import console, some_of
from tropeline.core.settings import Settings
from tropeline.core.tables import SPLITS, read_table, stream_table, write_table
from tropeline.text.story import Story
from tropeline.text.tables import write_stories
from tropeline.tropes.corpus import FILMS, CleanSynopses, films_to_drop, wording

DROPPED = pa.schema({"id": pa.string(), "reason": pa.string()})


@dataclass(frozen=True)
class Cleaning(Settings):
    wrong_plots: list[str]


def settings() -> Cleaning:
    return section("clean_tropes", Cleaning)


def main() -> None:
    crawl = data("crawl_tropes")
    films = read_table(crawl / "films.parquet", FILMS.names)

    def stories() -> Iterator[tuple[str, Story]]:
        """Read twice, the second time from the cache: a film's copy may come after it."""
        texts = (
            (row["id"], row["text"] or "") for row in stream_table(crawl / "films.parquet", ["id", "text"])
        )
        return work("clean_tropes", CleanSynopses(), texts, len(films))

    dropped = films_to_drop(films.assign(wording=[wording(s) for _, s in stories()]), settings().wrong_plots)
    kept = films[~films["id"].isin(dropped)]
    report = {
        "kept": {split: int((kept["split"] == split).sum()) for split in SPLITS},
        "dropped": dict(sorted(Counter(dropped.values()).items())),
    }
    for reason in sorted(set(dropped.values())):
        console.print(f"Left out, {reason}: {some_of([film for film in dropped if dropped[film] == reason])}")
    with publishing(data("clean_tropes")) as out:
        write_table(out / "films.parquet", kept, FILMS)
        write_stories(out, ((film, story) for film, story in stories() if film not in dropped))
        shutil.copyfile(crawl / "tropes.parquet", out / "tropes.parquet")
        write_table(
            out / "dropped.parquet", ({"id": k, "reason": why} for k, why in dropped.items()), DROPPED
        )
        write_json(out / "report.json", report)


if __name__ == "__main__":
    run(main)
