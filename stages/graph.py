"""Joins characters that share a sentence."""

from collections.abc import Iterator
from statistics import mean, median

from stages.project import data, run
from tropeline.characters.graph import Edges, density, edges, write_graphs
from tropeline.characters.tables import read_casts
from tropeline.core.files import publishing, write_json
from tropeline.core.progress import track
from tropeline.text.tables import count_stories, read_ids, read_stories

COUNTED = ("words", "sentences", "characters", "mentions", "edges", "density")


def main() -> None:
    corpus = data("clean_tropes")
    counts: list[tuple[float, ...]] = []

    def graphs() -> Iterator[tuple[str, Edges]]:
        casts = read_casts(data("coref"), read_ids(corpus))
        for (film, story), cast in zip(read_stories(corpus), casts, strict=True):
            graph, mentions = edges(story, cast), sum(len(character.mentions) for character in cast)
            sizes = len(story.text.split()), len(story.sentences), len(cast), mentions, len(graph)
            counts.append((*sizes, density(len(cast), graph)))
            yield film, graph

    with publishing(data("graph")) as out:
        write_graphs(out, track(graphs(), "graph", count_stories(corpus)))
        columns = zip(COUNTED, zip(*counts, strict=True), strict=True)
        report = {name: {"mean": round(mean(a), 2), "median": round(median(a), 2)} for name, a in columns}
        write_json(out / "report.json", report)


if __name__ == "__main__":
    run(main)
