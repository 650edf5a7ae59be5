"""Scores the shipped resolver on the fold's test works, with development and synopsis figures beside them."""

from collections.abc import Sequence
from pathlib import Path

from stages.project import params
from tropeline.characters.builtin.resolver import BuiltinResolver
from tropeline.characters.training.markup import read_marked
from tropeline.characters.training.scoring import scores, tally
from tropeline.characters.words import Words
from tropeline.core.files import write_json
from tropeline.sources.litbank import Work, read_split


def score(resolver: BuiltinResolver, works: Sequence[Work]) -> dict[str, float]:
    """LitBank's person chains take in groups and passers-by, so every entity counts, not only the cast."""
    tallies = []
    for work in works:
        words = Words.of(work.story)
        found = [[words.span(mention) for mention in entity.mentions] for entity in resolver.entities(words)]
        tallies.append(tally(work.chains(), found))
    return scores(tallies)


def main() -> None:
    resolver = BuiltinResolver.from_pretrained()
    test, dev = (read_split(Path("data/litbank"), params()["fold"], split) for split in ("test", "dev"))
    beside = {"validation": dev, "model_written_synopses": read_marked(Path("synopses/held-out.txt"))}
    metrics = score(resolver, test) | {
        name: {"conll_f1": score(resolver, works)["conll_f1"]} for name, works in beside.items()
    }
    write_json(Path("../metrics/coref/builtin.json"), metrics)


if __name__ == "__main__":
    main()
