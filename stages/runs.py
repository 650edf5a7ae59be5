"""Cuts the books into runs of consecutive paragraphs, in the splits that the pairs have."""

from stages.pairs import settings as pair_settings
from stages.project import data, params, run, section
from tropeline.core.files import publishing
from tropeline.core.tables import read_table, write_table
from tropeline.order.runs import RUNS, RunSettings, make_runs


def settings() -> RunSettings:
    return section("runs", RunSettings)


def main() -> None:
    paragraphs = read_table(data("clean_stories") / "paragraphs.parquet")
    pairs = read_table(data("pairs") / "pairs.parquet", ["book", "author", "split"])
    runs = make_runs(paragraphs, pairs, settings(), pair_settings(), params()["seed"])
    with publishing(data("runs")) as out:
        write_table(out / "runs.parquet", runs, RUNS)


if __name__ == "__main__":
    run(main)
