from itertools import combinations, pairwise, permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tropeline.evaluation.runs import figures
from tropeline.order.dataset import Pairs, Passages
from tropeline.order.heads import Odds, sigmoid
from tropeline.order.models import best
from tropeline.order.runs import RunSettings, make_runs
from tropeline.order.scoring import accuracy, kendalls_tau
from tropeline.order.sequencing import sequence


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


def split(seed, signal):
    """A join's vector shows its direction in one place, and whether it is of neighbours in another."""
    rng = np.random.default_rng(seed)

    def joins(count):
        gaps = np.array([[later - earlier] for earlier, later in permutations(range(count), 2)])
        return signal * (np.hstack([np.sign(gaps), abs(gaps) == 1]) + rng.normal(0, 0.1, (len(gaps), 2)))

    vectors = {f"{kind} {n}": joins(count) for kind, count in (("pair", 2), ("run", 5)) for n in range(30)}
    runs = pd.DataFrame({"run": range(30), "author": "A", "split": "test", "paragraphs": [["Run."] * 5] * 30})
    rows = pd.DataFrame({"pair": np.arange(60) // 2, "in_order": np.arange(60) % 2 == 0})
    return Pairs(rows, np.zeros(0), {}, Passages(runs, vectors, {}))


@pytest.mark.parametrize(("signal", "least", "most"), [(1, 100, 100), (0, -25, 25)])
def test_it_learns_what_the_vectors_show_and_gains_nothing_from_the_stored_order(signal, least, most):
    trained, test = (
        best.train(split(0, signal), split(1, signal), best.Config([1], [0.5], 0.3), 0),
        split(2, signal),
    )
    assert accuracy(test.labels, trained.predict(test)) == 50 + 50 * signal
    assert least <= figures(trained.explain(test)["runs"].to_pandas())["tau"] <= most


def test_runs_stay_within_a_passage_and_take_their_books_split():
    paragraphs = pd.DataFrame(
        {"book": [1] * 11 + [2] * 3, "passage": [0] * 7 + [1] * 4 + [0] * 3, "text": list("abcdefghijklmn")}
    )
    pairs = pd.DataFrame({"book": [1, 1], "author": "Roe", "split": "test"})
    runs = make_runs(paragraphs, pairs, RunSettings(length=3), seed=0)
    assert runs["paragraphs"].map("".join).tolist() == ["abc", "def", "hij"]
    assert set(runs["split"]) == {"test"}
