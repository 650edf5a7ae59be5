"""Scores neuralcoref on the fold's test works. NEURALCOREF_PYTHON names the Python 3.7 that has it."""

import os
from pathlib import Path

from stages.project import params
from tropeline.characters.neuralcoref.resolver import NeuralcorefResolver
from tropeline.characters.training.scoring import scores, tally
from tropeline.core.files import write_json
from tropeline.core.progress import track
from tropeline.sources.litbank import read_split


def main() -> None:
    works = read_split(Path("data/litbank"), params()["fold"], "test")
    resolver = NeuralcorefResolver(os.environ.get("NEURALCOREF_PYTHON", "$NEURALCOREF_PYTHON"))
    tallies = []
    for work, cast in zip(
        track(works, "Resolving"), resolver.casts(work.story for work in works), strict=True
    ):
        # It resolves things as well as people, so a chain that holds no person is not held against it.
        people = {mention.span for mention in work.people}
        tallies.append(
            tally(work.chains(), [one.mentions for one in cast if people.intersection(one.mentions)])
        )
    write_json(Path("../metrics/coref/neuralcoref.json"), scores(tallies))


if __name__ == "__main__":
    main()
