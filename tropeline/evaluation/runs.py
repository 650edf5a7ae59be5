"""How well whole runs of paragraphs were ordered."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from tropeline.evaluation.bootstrap import Bootstrap
from tropeline.order.scoring import kendalls_tau
from tropeline.order.sequencing import DOUBTFUL

SHORT_PARAGRAPH = 20  # words; the order paper drops shorter ones


def evaluate_runs(runs: pd.DataFrame, bootstrap: Bootstrap, seed: int) -> dict[str, Any]:
    test, validation = (runs[runs["split"] == split] for split in ("test", "validation"))
    if test.empty:
        return {"validation": figures(validation)}
    taus = test["order"].map(kendalls_tau).groupby(test["author"])
    sums, counts = taus.sum().to_numpy(), taus.size().to_numpy()
    interval = bootstrap.interval(lambda draws: 100 * (draws @ sums) / (draws @ counts), len(sums), seed)
    return {**figures(test), "intervals": {"tau": interval}, "validation": figures(validation)}


def figures(runs: pd.DataFrame) -> dict[str, float | None]:
    """In percent, Kendall's tau too."""
    taus = runs["order"].map(kendalls_tau).to_numpy()
    pair_is_right = np.concatenate(runs["probabilities"].tolist()) > 0.5
    is_short = np.array([min(two) < SHORT_PARAGRAPH for words in runs["words"] for two in pairwise(words)])
    join_is_right = np.concatenate([np.diff(order) == 1 for order in runs["order"]])
    is_doubtful = np.concatenate(runs["confidences"].tolist()) < DOUBTFUL
    shares = {
        "tau": taus,
        "perfect": taus == 1,
        "pair_accuracy": pair_is_right,
        "short_pair_accuracy": pair_is_right[is_short],
        "doubtful_joins": is_doubtful,
        "doubtful_join_accuracy": join_is_right[is_doubtful],
        "other_join_accuracy": join_is_right[~is_doubtful],
    }
    return {name: round(100 * float(some.mean()), 2) if len(some) else None for name, some in shares.items()}
