import re

from hypothesis import given
from hypothesis import strategies as st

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
    graphs = {"first": {}, "film": edges(STORY, CAST), "empty": {}, "last": {(0, 1): [2]}}
    write_graphs(tmp_path, graphs.items())
    assert list(read_graphs(tmp_path, graphs)) == list(graphs.values())


@given(st.lists(st.lists(st.sampled_from("ABCD"), max_size=5)))
def test_an_edge_has_just_the_sentences_that_hold_both_or_the_one_alone(present):
    lines = ["".join(letters).ljust(6, ".") for letters in present]
    story = Story("".join(lines), [Span(6 * number, 6 * number + 6) for number in range(len(lines))])
    cast = [Character(name, [Span(*m.span()) for m in re.finditer(name, story.text)]) for name in "ABCD"]
    expected = {
        (i, j): [n for n, here in enumerate(map(set, present)) if (here == {a} if a == b else {a, b} <= here)]
        for i, a in enumerate("ABCD")
        for j, b in enumerate("ABCD")
        if i <= j
    }
    assert edges(story, cast) == {pair: sentences for pair, sentences in expected.items() if sentences}
