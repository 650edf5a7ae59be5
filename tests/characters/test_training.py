from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scorch import scores as scorch

from tropeline.characters.builtin.network import Architecture, Network
from tropeline.characters.builtin.resolver import BuiltinResolver
from tropeline.characters.training import examples
from tropeline.characters.training.markup import read_marked
from tropeline.characters.training.scoring import scores, tally
from tropeline.characters.training.train import Corpus, Recipe, train
from tropeline.characters.words import Kind
from tropeline.training.loop import Training

SYNOPSES = Path(__file__).parents[2] / "coref/synopses"


@pytest.fixture
def work(tmp_path):
    (tmp_path / "story.txt").write_text("Ann1 called [her1 son]2 Bob2. He2 hated [cooks]0, but she1 ran.")
    return read_marked(tmp_path / "story.txt")[0]


def test_markup_gives_plain_text_and_chains(work):
    assert [work.story[span] for span in work.story.sentences] == [
        "Ann called her son Bob.",
        "He hated cooks, but she ran.",
    ]
    chains = [[work.story[span] for span in chain] for chain in work.chains()]
    assert chains == [["Ann", "her", "she"], ["her son", "Bob", "He"], ["cooks"]]


def test_no_synopsis_is_both_trained_on_and_held_out():
    trained, held_out = (
        {w.story.text for w in read_marked(SYNOPSES / name)} for name in ("train.txt", "held-out.txt")
    )
    assert trained and held_out and not trained & held_out


def test_restyling_keeps_each_label_on_its_word(work):
    random = np.random.default_rng(0)
    example = examples.with_names_for_pronouns(examples.Example.of(work), random, share=1)
    example = examples.in_present_tense(example, {"calls", "hates"})
    assert " ".join(example.words.texts) == "Ann calls her son Bob . Bob hates cooks , but Ann runs ."

    renamed = examples.with_new_names(example, random)
    names = {
        (chain, renamed.words.texts[m.first]) for m, chain in renamed.chains.items() if m.kind == Kind.NAME
    }
    assert len(names) == 2 and not names & {(1, "Ann"), (2, "Bob")}


def test_swapping_genders_tells_her_from_her(work):
    once = examples.with_genders_swapped(examples.Example.of(work))
    assert " ".join(once.words.texts) == "Ann called his daughter Bob . She hated cooks , but he ran ."
    assert once.genders == {1: "he", 2: "she"}


def test_a_network_learns_a_story_and_knows_it_after_saving(work, tiny_encoder, tmp_path):
    architecture = Architecture(str(tiny_encoder), None, window=64, longest_mention=4, hidden=32, dropout=0)
    training = Training(epochs=2, batch_size=1, learning_rate=1e-2, patience=2)
    recipe = Recipe(
        architecture,
        training,
        3e-3,
        1,
        renamed=0,
        genders_swapped=0,
        as_synopsis=0,
        hidden_words=0,
        synopsis_repeats=1,
    )
    network, history = train(recipe, Corpus([work] * 60, [work], [work]), seed=0)
    assert max(epoch.validation for epoch in history) == 100

    network.save_pretrained(tmp_path)
    (cast,) = BuiltinResolver(Network.from_pretrained(tmp_path)).casts([work.story])
    assert [character.mentions for character in cast] == work.chains()[:2]


def partition(labels):
    chains = [{at for at, label in enumerate(labels) if label == chain} for chain in range(4)]
    return [chain for chain in chains if len(chain) > 1]


DOCUMENT = st.lists(st.integers(0, 4), min_size=10, max_size=30).map(partition).filter(bool)


@given(st.lists(st.tuples(DOCUMENT, DOCUMENT), min_size=1, max_size=3))
def test_scores_agree_with_scorch(documents):
    ours = scores(tally(true, found) for true, found in documents)
    true, found = (
        [{(number, at) for at in chain} for number, pair in enumerate(documents) for chain in pair[side]]
        for side in (0, 1)
    )
    for name, measure in {"muc": scorch.muc, "b_cubed": scorch.b_cubed, "ceaf_e": scorch.ceaf_e}.items():
        expected = [100 * value for value in measure(true, found)]
        assert [ours[f"{name}_{part}"] for part in ("recall", "precision", "f1")] == pytest.approx(
            expected, abs=0.01
        )
    assert ours["conll_f1"] == pytest.approx(100 * scorch.conll2012(true, found), abs=0.01)


def test_lone_mentions_do_not_count_and_finding_nothing_scores_zero():
    assert scores([tally([[1, 2], [3]], [[1, 2], [4]])])["conll_f1"] == 100
    assert scores([tally([[1, 2]], [])])["conll_f1"] == 0
