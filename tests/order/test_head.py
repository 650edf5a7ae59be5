import numpy as np
import pytest
import torch
from sklearn.linear_model import LogisticRegression

from tropeline.core.logits import sigmoid
from tropeline.order.head import fit_head, fit_scales, surprise
from tropeline.order.odds import Odds
from tropeline.order.sequencing import sequence


def test_on_pairs_alone_the_head_is_a_logistic_regression():
    pairs = np.random.default_rng(0).normal(size=(200, 2, 2, 6))
    pairs[:, 0, 1, :2] += 1
    gaps = pairs[:, 0, 1] - pairs[:, 1, 0]
    both_ways = LogisticRegression(C=1 / (2 * 7), fit_intercept=False, tol=1e-8)
    both_ways.fit(np.concatenate([gaps, -gaps]), np.repeat([1, 0], 200))
    precedes, neighbours = fit_head([pairs], 0.3, penalty=7)
    assert precedes == pytest.approx(both_ways.coef_[0], abs=1e-3)
    assert neighbours == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("count", [3, 5, 10])
def test_runs_teach_both_which_comes_first_and_which_are_neighbours(count):
    runs = np.random.default_rng(0).normal(size=(150, count, count, 4))
    gaps = np.arange(count) - np.arange(count)[:, None]
    runs[..., 0] += 2 * (gaps > 0)
    runs[..., 1] += 2 * (abs(gaps) == 1)
    head = fit_head([runs[:100]], 0.3, penalty=1)
    assert head.argmax(axis=1).tolist() == [0, 1]
    orders = [sequence(Odds.of_table(run @ head.T), 0.3)[0] for run in runs[100:110]]
    assert sum(order == sorted(order) for order in orders) >= 7


def test_without_a_cue_every_order_is_as_likely():
    assert surprise(torch.zeros(3, 5, 5, 2), 0.3) == pytest.approx(3 * np.log(120))


@pytest.mark.parametrize(("truth", "scale"), [(0.25, 0.25), (2, 2), (-1, 0)])
def test_scales_calibrate_but_never_turn_an_answer_round(truth, scale):
    rng, scores = np.random.default_rng(0), np.zeros((4000, 2, 2, 2))
    logits = rng.normal(size=4000) * 2
    scores[:, 0, 1, 0] = np.where(rng.random(4000) < sigmoid(truth * logits), logits, -logits)
    precedes, neighbours = fit_scales([scores], 0.3)
    assert precedes > 0 and precedes == pytest.approx(scale, rel=0.15, abs=0.01)
    assert neighbours == pytest.approx(1)
