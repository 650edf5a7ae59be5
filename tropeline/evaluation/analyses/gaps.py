"""Paired bootstrap tests of the gaps between a task's rows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from tropeline.evaluation.analyses.rows import Row
from tropeline.evaluation.bootstrap import Bootstrap

Resampled = Mapping[str, np.ndarray]  # for each measure, a value for each row of `Bootstrap.draws`


def mean_over_seeds(row: Row, by_seed: Sequence[Resampled], seed: int) -> Resampled:
    """Each resample draws the model's seeds too, so that a lucky seed widens an interval.

    It draws one fewer than there are: that gives their mean its true variance, also when they are few.
    """
    means, count = {}, len(by_seed)
    for measure in by_seed[0]:
        values = np.array([one[measure] for one in by_seed])
        rng = np.random.default_rng([seed, *row.folder.name.encode()])
        picks = rng.integers(count, size=(max(count - 1, 1), values.shape[1] - 1))
        means[measure] = np.append(values[:, 0].mean(), np.take_along_axis(values[:, 1:], picks, 0).mean(0))
    return means


def compare(
    resampled: Mapping[str, Resampled],
    claims: Iterable[tuple[str, str]],
    best: Row | None,
    bootstrap: Bootstrap,
) -> dict[str, Any]:
    """Tests the claims whose rows are both there, and each row against the best."""

    def tested(one: str, other: str) -> dict[str, Any]:
        gaps = {measure: values - resampled[other][measure] for measure, values in resampled[one].items()}
        return {"rows": [one, other], **{measure: bootstrap.test(gap) for measure, gap in gaps.items()}}

    return {
        "best": best and best.name,
        "claims": [tested(*pair) for pair in claims if set(pair) <= resampled.keys()],
        "against_best": [tested(name, best.name) for name in resampled if best and name != best.name],
    }
