"""Encodes each character's name, and sums the sentence vectors of each edge."""

from stages.project import data, run, section
from tropeline.characters.cast import Cast
from tropeline.characters.graph import Edges, read_graphs
from tropeline.characters.tables import read_casts
from tropeline.core.files import publishing, write_json
from tropeline.core.tables import read_table
from tropeline.features.edges import edge_vectors
from tropeline.features.encoder import Encoder, Pretrained
from tropeline.features.store import Store, in_blocks, write_store


def settings() -> Pretrained:
    return section("encoder", Pretrained)


def main() -> None:
    encoder = Encoder.from_pretrained(**vars(settings()))
    films = read_table(data("clean_tropes") / "films.parquet")["id"]
    casts: dict[str, Cast] = {film: [] for film in films} | read_casts(data("coref"))
    graphs: dict[str, Edges] = {film: {} for film in films} | read_graphs(data("graph"))
    sentences = Store(data("sentence_features"), "sentences")

    names = [character.name for cast in casts.values() for character in cast]
    nodes = in_blocks(encoder.encode, names, 8192)
    edges = (edge_vectors(graph, sentences[film]) for film, graph in graphs.items())
    with publishing(data("graph_features")) as out:
        write_store(out, "nodes", {film: len(cast) for film, cast in casts.items()}, encoder.width, nodes)
        write_store(out, "edges", {film: len(graph) for film, graph in graphs.items()}, encoder.width, edges)
        made_with = {"encoder": vars(settings()), "coref": section("coref", dict[str, object])["backend"]}
        write_json(out / "made_with.json", made_with)


if __name__ == "__main__":
    run(main)
