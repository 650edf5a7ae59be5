"""The shipped order model: which of two paragraphs comes first, and whether they are neighbours.

Both are logistic regressions on frozen vectors of the two ways to join them, so swapping the paragraphs gives
exactly one minus the probability.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import pyarrow as pa
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from tropeline.core.errors import TropelineError
from tropeline.core.settings import Limits, NonNegative, Positive, Settings
from tropeline.order.dataset import Pairs
from tropeline.order.heads import Heads, Joins, Odds, sigmoid
from tropeline.order.scoring import kendalls_tau
from tropeline.order.sequencing import sequence
from tropeline.training.model import Trained

ORDERED_RUNS = pa.schema(
    {
        "author": pa.string(),
        "split": pa.string(),
        "words": pa.list_(pa.int32()),  # of each paragraph, in story order
        "probabilities": pa.list_(pa.float32()),  # that each precedes the next, judged as a pair
        "order": pa.list_(pa.int32()),  # as predicted: 0, 1, 2 and so on is right
        "confidences": pa.list_(pa.float32()),  # of its joins
    }
)
Examples = tuple[np.ndarray, np.ndarray, np.ndarray]  # inputs, labels and weights


@dataclass(frozen=True)
class Config(Settings):
    penalties: Annotated[list[Positive], Limits(min_length=1)]  # validation picks one for each head
    distant_weights: Annotated[list[NonNegative], Limits(min_length=1)]  # and one of these for the search
    distant_examples: NonNegative  # what a pair of paragraphs that are no neighbours counts in training


def train(training: Pairs, validation: Pairs, config: Config, seed: int) -> Trained[Pairs]:
    if not (len(training.passages.runs) and len(validation.passages.runs)):
        raise TropelineError(
            "`best` needs runs for training and validation. Add stories, or lower runs.length."
        )
    direction = _fit(lambda pairs: _directions(pairs, config), training, validation, config, has_bias=False)
    bond = _fit(_bonds, training, validation, config, has_bias=True)
    heads = Heads(direction.coef_[0], bond.coef_[0], bond.intercept_)

    def mean_tau(weight: float) -> float:
        runs = _ordered_runs(validation, heads, weight, seed)
        return float(np.mean([kendalls_tau(order) for order in runs["order"].to_pylist()]))

    def predict(pairs: Pairs) -> np.ndarray:
        keys = [f"pair {number}" for number in pairs.rows["pair"]]
        if not all(key in pairs.passages.vectors for key in keys):
            raise TropelineError("`best` has vectors for the held-out authors only. Keep `split: author`.")
        logits = np.array(
            [heads.odds(Joins.of(pairs.passages.vectors[key], 2)).precedes[0, 1] for key in keys]
        )
        return sigmoid(np.where(pairs.labels, logits, -logits))

    weight = max(config.distant_weights, key=mean_tau)
    facts = {
        **training.passages.made_with,
        "distant_weight": weight,
        "penalties": [round(1 / head.C, 6) for head in (direction, bond)],
        "encoded": {"pairs": len(_pairs(training)), "runs": len(training.passages.runs)},
    }
    return Trained(
        predict,
        heads._asdict(),
        facts=facts,
        explain=lambda pairs: {"runs": _ordered_runs(pairs, heads, weight, seed)},
    )


def _fit(
    examples: Callable[[Pairs], Examples], training: Pairs, validation: Pairs, config: Config, has_bias: bool
) -> Any:
    known, (inputs, labels, weights) = examples(training), examples(validation)
    fitted = (
        LogisticRegression(C=1 / penalty, fit_intercept=has_bias, max_iter=1000).fit(*known)
        for penalty in config.penalties
    )
    return min(fitted, key=lambda head: log_loss(labels, head.predict_proba(inputs), sample_weight=weights))


def _pairs(pairs: Pairs) -> list[np.ndarray]:
    """The vectors of those that were encoded."""
    keys, stored = (f"pair {number}" for number in pairs.rows["pair"].unique()), pairs.passages.vectors
    return [stored[key] for key in keys if key in stored]


def _runs(pairs: Pairs) -> list[Joins]:
    runs, stored = pairs.passages.runs, pairs.passages.vectors
    return [
        Joins.of(stored[f"run {n}"], len(t)) for n, t in zip(runs["run"], runs["paragraphs"], strict=True)
    ]


def _each_two(tables: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The rows of every earlier paragraph with every later one, and whether the two are neighbours."""
    places = [np.triu_indices(len(table), 1) for table in tables]
    rows = np.concatenate([table[at] for table, at in zip(tables, places, strict=True)], dtype=np.float32)
    return rows, np.concatenate([later - earlier == 1 for earlier, later in places])


def _directions(pairs: Pairs, config: Config) -> Examples:
    passages = [Joins.of(vectors, 2) for vectors in _pairs(pairs)] + _runs(pairs)
    rows, are_neighbours = _each_two([joins.directions for joins in passages])
    in_order = np.arange(len(rows)) % 2 == 0  # with no bias, a pair teaches the same in either order
    return (
        np.where(in_order[:, None], rows, -rows),
        in_order,
        np.where(are_neighbours, 1, config.distant_examples),
    )


def _bonds(pairs: Pairs) -> Examples:
    rows, are_neighbours = _each_two([joins.bonds for joins in _runs(pairs)])
    return rows, are_neighbours, np.ones(len(rows))


def _ordered_runs(pairs: Pairs, heads: Heads, distant_weight: float, seed: int) -> pa.Table:
    rng, rows = np.random.default_rng(seed), []
    for run, joins in zip(pairs.passages.runs.to_dict("records"), _runs(pairs), strict=True):
        odds = heads.odds(joins)
        shuffled = rng.permutation(len(odds.precedes))  # or a tie would go to the true order
        order, confidences = sequence(
            Odds(*(table[np.ix_(shuffled, shuffled)] for table in odds)), distant_weight
        )
        results = {
            "words": [len(text.split()) for text in run["paragraphs"]],
            "probabilities": sigmoid(odds.precedes.diagonal(1)).tolist(),
            "order": shuffled[order].tolist(),
            "confidences": confidences,
        }
        rows.append(run | results)
    return pa.Table.from_pylist(rows, ORDERED_RUNS)
