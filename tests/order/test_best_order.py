from dataclasses import replace
from itertools import combinations, pairwise, permutations

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from tropeline import Orderer, TropelineError
from tropeline.core.logits import sigmoid
from tropeline.evaluation.runs import figures
from tropeline.features.pretrained import Pretrained
from tropeline.order.dataset import Pairs
from tropeline.order.judge import HEAD, JoinNetwork
from tropeline.order.models import best
from tropeline.order.odds import Odds
from tropeline.order.pairs import PairSettings, both_orders
from tropeline.order.runs import RunSettings, make_runs
from tropeline.order.scoring import accuracy, kendalls_tau
from tropeline.order.sequencing import sequence
from tropeline.order.tuning import JoinTuning
from tropeline.training.loop import Training


def random_odds(count, seed):
    one, other = np.random.default_rng(seed).normal(size=(2, count, count))
    return Odds(one - one.T, other + other.T)


@given(st.integers(2, 5), st.integers(0, 99))
def test_the_search_finds_what_trying_every_order_would(count, seed):
    odds = random_odds(count, seed)

    def score(order):
        joins = list(pairwise(order))
        distant = [pair for pair in combinations(order, 2) if pair not in joins]
        return sum(odds.neighbours[j] + odds.precedes[j] / 2 for j in joins) + sum(
            0.3 * odds.precedes[d] / 2 for d in distant
        )

    ranked = sorted(permutations(range(count)), key=score, reverse=True)
    rivals = [next(order for order in ranked if join not in pairwise(order)) for join in pairwise(ranked[0])]
    order, confidences = sequence(odds, 0.3)
    assert tuple(order) == ranked[0]
    assert confidences == pytest.approx([sigmoid(score(order) - score(rival)) for rival in rivals])


def test_forty_paragraphs_with_clear_joins_come_out_in_order():
    places = np.random.default_rng(0).permutation(40)
    gaps = places[None] - places[:, None]
    order, confidences = sequence(Odds(np.sign(gaps) * 2.0, np.where(abs(gaps) == 1, 2.0, -2.0)), 0.5)
    assert places[order].tolist() == list(range(40)) and min(confidences) > 0.9


def test_kendalls_tau():
    assert [kendalls_tau(order) for order in ([0, 1, 2, 3, 4], [1, 0, 2, 3, 4], [4, 3, 2, 1, 0])] == [
        1,
        0.8,
        -1,
    ]


TRAINING = Training(epochs=4, batch_size=16, learning_rate=0.002, patience=4)
STEPS = ("ann", "bob", "ran", "the", "end")


def split(author, steps=STEPS, count=40):
    """Each paragraph says how far the story has come, and then rambles."""
    rng = np.random.default_rng(list(author.encode()))
    runs = [
        [f"{step} {' '.join(rng.choice(list('bcd'), rng.integers(1, 4)))}" for step in steps]
        for _ in range(count)
    ]
    texts = pd.Series([text for run in runs for text in run])
    pairs = pd.DataFrame(
        {
            "row": np.arange(count) * 5 + rng.integers(4, size=count),
            "book": 1,
            "author": author,
            "split": "test",
        }
    )
    return Pairs(
        both_orders(pairs, texts), np.zeros(0), {}, pairs[["author", "split"]].assign(paragraphs=runs)
    )


@pytest.fixture(scope="module")
def config(tiny_encoder):
    tuning = JoinTuning(None, False, 0, TRAINING, 0.5)
    return best.Config(Pretrained(str(tiny_encoder)), 20, 30, 30, 1, 0.5, True, tuning)


@pytest.fixture(scope="module")
def trained(config):
    return best.train(split("Ann"), split("Bob"), config, 0)


@pytest.fixture(scope="module")
def frozen(config):
    return best.train(split("Ann"), split("Bob"), replace(config, tune_encoder=False), 0)


def test_it_learns_to_order_pairs_and_runs(trained):
    test = split("Cy")
    assert accuracy(test.labels, trained.predict(test)) > 95
    assert figures(trained.explain(test)["runs"].to_pandas())["tau"] > 90


def test_it_gains_nothing_from_the_order_in_which_a_run_is_stored(trained):
    test = split("Cy")
    alike = replace(test, runs=test.runs.assign(paragraphs=[["Ann ran."] * 5] * len(test.runs)))
    assert abs(figures(trained.explain(alike)["runs"].to_pandas())["tau"]) < 25


@pytest.mark.parametrize("kind", ["trained", "frozen"])
def test_the_saved_model_answers_as_the_row_did(kind, request, tmp_path):
    model, test = request.getfixturevalue(kind), split("Cy")
    test = replace(test, rows=test.rows[test.rows.index % 3 > 0])  # some rows lack their mirror
    model.save(tmp_path, {"settings": {"model": "best"}})
    orderer, error = Orderer.from_pretrained(tmp_path), 0.02 if torch.cuda.is_available() else 1e-5
    assert list(orderer.precedes_many(test.texts.tolist())) == pytest.approx(model.predict(test), abs=error)
    joins = orderer.order(test.runs["paragraphs"][0]).joins
    confidences = model.explain(test)["runs"]["confidences"][0].as_py()
    assert [join.confidence for join in joins] == pytest.approx(confidences, abs=error)


def test_the_encoder_is_saved_only_if_tuning_gains_on_validation(trained, frozen, config):
    idle = replace(config.tuning, training=replace(TRAINING, epochs=1, learning_rate=0))
    same = best.train(split("Ann"), split("Bob"), replace(config, tuning=idle), 0)
    assert list(frozen.weights) == [HEAD] and len(trained.weights) > 1
    np.testing.assert_equal(same.weights, frozen.weights)
    assert [model.facts["examples"] for model in (trained, frozen, same)] == [80, 60, 60]


def test_a_split_that_shares_authors_is_refused(config):
    with pytest.raises(TropelineError, match="split: author"):
        best.train(split("Ann"), split("Ann"), config, 0)


def test_a_test_split_may_have_no_runs(frozen):
    test = split("Cy")
    assert len(frozen.explain(replace(test, runs=test.runs[:0]))["runs"]) == 0


def test_an_encoder_without_a_pooler_is_refused(tiny_encoder):
    with pytest.raises(TropelineError, match="no pooler"):
        JoinNetwork(Pretrained(str(tiny_encoder)).load(add_pooling_layer=False)[0], {})


def test_a_paragraph_that_stands_in_two_splits_is_in_no_run():
    long = " ".join(f"word{number}" for number in range(30))
    texts = ["Yes.", long.upper(), "No.", "Yes.", "a", "b", "Yes.", "c", long]
    paragraphs = pd.DataFrame({"book": [1] * 6 + [2] * 3, "passage": 0, "text": texts})
    pairs = pd.DataFrame({"book": [1, 2], "author": ["Roe", "Doe"], "split": ["train", "test"]})
    assert make_runs(paragraphs, pairs, RunSettings(length=3), PairSettings(), seed=0)["run"].tolist() == [3]


def test_runs_stay_within_a_passage_and_take_their_books_split():
    paragraphs = pd.DataFrame(
        {"book": [1] * 11 + [2] * 3, "passage": [0] * 7 + [1] * 4 + [0] * 3, "text": list("abcdefghijklmn")}
    )
    pairs = pd.DataFrame({"book": [1, 1], "author": "Roe", "split": "test"})
    runs = make_runs(paragraphs, pairs, RunSettings(length=3), PairSettings(), seed=0)
    assert runs["paragraphs"].map("".join).tolist() == ["abc", "def", "hij"]
    assert set(runs["split"]) == {"test"}
