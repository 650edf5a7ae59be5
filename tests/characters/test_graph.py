import re

from tropeline.characters.cast import Character
from tropeline.characters.graph import density, edges, read_graphs, write_graphs
from tropeline.text.sentences import split_sentences
from tropeline.text.story import Span, Story

TEXT = "Ann wakes. Ann, Bob and Cy meet. Rain falls. Bob hits Ann. Ann sees Ann. Di sleeps."
STORY = Story(TEXT, split_sentences(TEXT))
CAST = [
    Character(name, [Span(*m.span()) for m in re.finditer(name, TEXT)]) for name in ("Ann", "Bob", "Cy", "Di")
]


def test_edges_are_shared_sentences_and_self_loops_are_sentences_spent_alone():
    assert edges(STORY, CAST) == {(0, 0): [0, 4], (0, 1): [1, 3], (0, 2): [1], (1, 2): [1], (3, 3): [5]}


def test_density_leaves_out_self_loops():
    assert density(4, edges(STORY, CAST)) == 0.5
    assert density(0, edges(STORY, [])) == 0


def test_graphs_survive_parquet(tmp_path):
    write_graphs(tmp_path, {"film": edges(STORY, CAST), "empty": {}})
    assert read_graphs(tmp_path) == {"film": edges(STORY, CAST)}
