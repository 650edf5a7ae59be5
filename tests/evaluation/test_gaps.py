from pathlib import Path

import numpy as np
import pytest

from tropeline.evaluation.analyses.gaps import mean_over_seeds
from tropeline.evaluation.analyses.rows import Row, best_row
from tropeline.evaluation.bootstrap import Bootstrap

BOOTSTRAP = Bootstrap(resamples=1000, confidence=0.95)
DRAWS = BOOTSTRAP.draws(100, seed=0)


def paired_test(gaps_by_film):
    return BOOTSTRAP.test(DRAWS @ gaps_by_film / len(gaps_by_film))


def test_the_interval_and_p_agree_with_the_normal_approximation():
    found = paired_test(np.tile([10.0, -10.0], 50) + 1)  # a mean of 1, with a standard error of 1
    assert found["gap"] == 1 and not found["real"]
    assert found["interval"] == pytest.approx([-0.96, 2.96], abs=0.25)
    assert found["p"] == pytest.approx(0.32, abs=0.08)


def test_about_one_in_twenty_gaps_of_pure_noise_passes_for_real():
    found = list(map(paired_test, np.random.default_rng(0).normal(size=(600, 100))))
    assert 0.03 < np.mean([test["real"] for test in found]) < 0.08
    assert all(test["p"] <= 0.05 if test["real"] else test["p"] >= 0.05 for test in found)


def test_a_gap_on_a_single_film_is_not_real():
    gaps = DRAWS[:, 0] / (100 + DRAWS[:, 1])  # as in F1, the film's worth varies with the resample
    found = BOOTSTRAP.test(100 * gaps)
    assert (found["real"], found["interval"][0]) == (False, 0)
    assert found["p"] == pytest.approx(2 / np.e, abs=0.1)  # a resample lacks the film one time in e


def test_resampling_seeds_gives_their_mean_its_standard_error():
    values = [20, 21, 25]
    by_seed = [{"f1": np.full(20_001, float(value))} for value in values]
    means = mean_over_seeds(Row("mulcom", Path("mulcom"), {}), by_seed, seed=0)["f1"]
    assert means[0] == 22
    assert means[1:].std() == pytest.approx(np.std(values, ddof=1) / np.sqrt(3), rel=0.02)


def test_the_best_row_is_chosen_on_validation_by_its_mean_over_seeds():
    lucky = {"map": 30, "validation": {"map": 29}, "seeds": {"validation": {"map": {"mean": 20}}}}
    steady = {"map": 10, "validation": {"map": 21}}
    assert best_row([Row("lucky", Path(), lucky), Row("steady", Path(), steady)], "map").name == "steady"
