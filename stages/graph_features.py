"""Encodes each character's name, and sums the sentence vectors of each edge."""

from stages.project import data, run, section
from stages.working import work
from tropeline.characters.graph import read_graphs
from tropeline.characters.tables import read_names
from tropeline.core.files import publishing, write_json
from tropeline.features.edges import edge_ends, edge_vectors
from tropeline.features.jobs import EncodeTexts
from tropeline.features.pretrained import Pretrained
from tropeline.features.store import Store, store_writer, write_store


def settings() -> Pretrained:
    return section("encoder", Pretrained)


def main() -> None:
    sentences = Store(data("sentence_features"), "sentences")
    films = list(sentences)
    names = zip(films, read_names(data("coref"), films), strict=True)
    with publishing(data("graph_features")) as out:
        write_store(out, "nodes", work("graph_features", EncodeTexts(settings()), names, len(films)))
        with store_writer(out, "edges") as write_edges, store_writer(out, "ends") as write_ends:
            for film, graph in zip(films, read_graphs(data("graph"), films), strict=True):
                write_edges(film, edge_vectors(graph, sentences[film]))
                write_ends(film, edge_ends(graph))
        made_with = {"encoder": vars(settings()), "coref": section("coref", dict[str, object])["backend"]}
        write_json(out / "made_with.json", made_with)


if __name__ == "__main__":
    run(main)
