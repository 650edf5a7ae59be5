"""Gathers what the data stages kept, dropped and counted into one file for git."""

from pathlib import Path

from stages.project import data, params, run
from tropeline.core.files import read_json, write_json


def main() -> None:
    stages = ["clean_tropes", "graph", "clean_stories", "pairs"]
    report = {stage: read_json(data(stage) / "report.json") for stage in stages}
    write_json(Path("reports", params()["profile"], "data.json"), report)


if __name__ == "__main__":
    run(main)
