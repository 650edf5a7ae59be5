"""Cleans the synopses, cuts them into sentences, and drops films that would spoil an experiment."""

import shutil
from dataclasses import dataclass

import pyarrow as pa

from stages.project import data, run, section
from tropeline.core.files import publishing, write_json
from tropeline.core.settings import Settings
from tropeline.core.tables import read_table, write_table
from tropeline.text.tables import write_stories
from tropeline.tropes.corpus import FILMS, build_corpus

DROPPED = pa.schema({"id": pa.string(), "reason": pa.string()})


@dataclass(frozen=True)
class Cleaning(Settings):
    wrong_plots: list[str]


def settings() -> Cleaning:
    return section("clean_tropes", Cleaning)


def main() -> None:
    crawl = data("crawl_tropes")
    corpus = build_corpus(read_table(crawl / "films.parquet"), settings().wrong_plots)
    with publishing(data("clean_tropes")) as out:
        write_table(out / "films.parquet", corpus.films, FILMS)
        write_stories(out, corpus.stories)
        shutil.copyfile(crawl / "tropes.parquet", out / "tropes.parquet")
        dropped = ({"id": film, "reason": reason} for film, reason in corpus.dropped.items())
        write_table(out / "dropped.parquet", dropped, DROPPED)
        write_json(out / "report.json", corpus.report())


if __name__ == "__main__":
    run(main)
