"""Joins characters that share a sentence."""

from statistics import mean, median

from stages.project import data, run
from tropeline.characters.graph import density, edges, write_graphs
from tropeline.characters.tables import read_casts
from tropeline.core.files import publishing, write_json
from tropeline.core.progress import track
from tropeline.text.tables import read_stories


def main() -> None:
    stories, casts = read_stories(data("clean_tropes")), read_casts(data("coref"))
    graphs = {film: edges(story, casts.get(film, [])) for film, story in track(stories.items(), "Graphs")}
    cast_of = [casts.get(film, []) for film in stories]
    counts: dict[str, list[float]] = {
        "words": [len(story.text.split()) for story in stories.values()],
        "sentences": [len(story.sentences) for story in stories.values()],
        "characters": [len(cast) for cast in cast_of],
        "mentions": [sum(len(character.mentions) for character in cast) for cast in cast_of],
        "edges": [len(graph) for graph in graphs.values()],
        "density": [density(len(cast), graph) for cast, graph in zip(cast_of, graphs.values(), strict=True)],
    }
    report = {name: {"mean": round(mean(a), 2), "median": round(median(a), 2)} for name, a in counts.items()}
    with publishing(data("graph")) as out:
        write_graphs(out, graphs)
        write_json(out / "report.json", report)


if __name__ == "__main__":
    run(main)
