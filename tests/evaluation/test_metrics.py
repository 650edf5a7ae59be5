import numpy as np
import pandas as pd
import pytest

from tropeline.evaluation import order, tropes
from tropeline.evaluation.bootstrap import Bootstrap
from tropeline.evaluation.decisions import Scored, Top, decide
from tropeline.evaluation.scores import HeldOut

BOOTSTRAP = Bootstrap(resamples=200, confidence=0.95)


def noisy(seed, films=60):
    """Scores with many ties, and a last trope that no film has."""
    rng = np.random.default_rng(seed)
    labels = rng.random((films, 5)) < [0.5, 0.3, 0.1, 0.05, 0]
    return Scored(labels, (labels + rng.normal(size=labels.shape)).round(1))


def evaluate(validation, test, **options):
    return tropes.evaluate({0: HeldOut(validation, test)}, BOOTSTRAP, 0, **options)


def test_figures_worked_out_on_paper():
    labels = np.array([[1, 0], [0, 1], [1, 0]], dtype=bool)
    scores = np.array([[0.9, 0.1], [0.8, 0.7], [0.2, 0.3]])
    # Average precision is (1 + 2/3) / 2 and 1. F1 is 1/2 and 1, or 2 hits of 3 guesses and 3 labels.
    assert tropes.figures(Scored(labels, scores), 0.5) == {"f1": 66.67, "macro_f1": 75, "map": 91.67}


def test_the_threshold_is_the_best_on_validation_whatever_the_test_split_holds():
    validation = noisy(0)
    best = max(tropes.figures(validation, threshold)["f1"] for threshold in np.unique(validation.scores))
    first, second = (evaluate(validation, noisy(seed)) for seed in (1, 2))
    assert first["validation"] == second["validation"]
    assert first["validation"]["f1"] == best
    assert first["f1"] == tropes.figures(noisy(1), first["validation"]["threshold"])["f1"]


def test_a_top_rule_predicts_each_films_best_tropes_and_has_no_threshold():
    scores = np.array([[0.1, 0.3, 0.2], [0.9, 0.9, 0.9]])
    assert decide(scores, Top(2)).tolist() == [[False, True, True], [True, True, False]]
    scored = Scored(np.array([[0, 1, 0], [0, 0, 1]], dtype=bool), scores)
    metrics = evaluate(scored, scored, top=2)
    assert (metrics["f1"], metrics["validation"]["threshold"]) == (33.33, None)


def test_the_first_seed_gives_the_figures_and_all_give_the_spread():
    labels = np.array([[True], [False]])
    right, wrong = Scored(labels, 1.0 * labels), Scored(labels, 1.0 - labels)
    metrics = tropes.evaluate({14: HeldOut(right, wrong), 13: HeldOut(right, right)}, BOOTSTRAP, 0)
    assert (metrics["f1"], metrics["seeds"]["seeds"]) == (0, [14, 13])
    assert metrics["seeds"]["map"] == {"mean": 75, "sd": 35.36, "values": [50, 100]}
    assert "seeds" not in evaluate(right, right)


def test_resampled_figures_equal_scikit_learns_on_the_resampled_films():
    scored = noisy(3, films=25)
    draws = np.random.default_rng(0).multinomial(25, np.full(25, 1 / 25), 10)
    fast = np.column_stack([*tropes.resampled_f1(scored, 0.5, draws), tropes.resampled_map(scored, draws)])
    for counts, found in zip(draws, fast, strict=True):
        resample = Scored(*(np.repeat(array, counts, axis=0) for array in scored))
        assert found == pytest.approx(list(tropes.figures(resample, 0.5).values()), abs=0.006)


def test_intervals_hold_the_figure_and_narrow_with_more_films():
    few, many = (evaluate(noisy(0), noisy(1, films)) for films in (60, 600))
    for name, (low, high) in many["intervals"].items():
        assert low < many[name] < high
        assert high - low < np.ptp(few["intervals"][name])


def test_the_map_interval_is_not_lifted_by_repeated_films():
    rng = np.random.default_rng(0)
    chance = Scored(rng.random((200, 90)) < 0.05, rng.random((200, 90)))
    metrics = evaluate(chance, chance)
    assert np.mean(metrics["intervals"]["map"]) == pytest.approx(metrics["map"], abs=0.3)


def test_the_curve_gives_the_precision_where_each_recall_is_reached():
    scored = Scored(np.array([[True], [False], [True], [False]]), np.array([[4], [3], [2], [1]]))
    curve = tropes.precision_at_each_recall(scored).set_index("recall")["precision"]
    assert curve[[1, 50, 51, 100]].tolist() == [100, 100, 66.67, 66.67]


def test_the_order_interval_resamples_authors():
    scores = pd.DataFrame({"author": ["a", "b"] * 50, "in_order": True, "probability": [0.9, 0.1] * 50})
    metrics = order.evaluate({0: HeldOut(scores[:1], scores)}, BOOTSTRAP, 0)
    assert metrics == {"accuracy": 50, "intervals": {"accuracy": [0, 100]}, "validation": {"accuracy": 100}}
