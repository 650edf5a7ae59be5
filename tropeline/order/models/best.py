"""The shipped order model: which of two paragraphs comes first, and whether they are neighbours.

A linear head is fitted on a frozen encoder. With a GPU, both may then be tuned together.
"""

from dataclasses import asdict, dataclass
from typing import Annotated

import numpy as np
import pandas as pd
import pyarrow as pa

from tropeline.core.errors import TropelineError
from tropeline.core.logits import sigmoid
from tropeline.core.progress import console, track
from tropeline.core.settings import Count, Limits, NonNegative, Positive, Settings
from tropeline.features.pretrained import Pretrained
from tropeline.order.dataset import Pairs
from tropeline.order.head import MOST_PARAGRAPHS, fit_head, fit_scales
from tropeline.order.judge import HEAD, Judge, Weights
from tropeline.order.odds import Odds
from tropeline.order.scoring import accuracy
from tropeline.order.sequencing import sequence
from tropeline.order.tuning import JoinTuning, tune
from tropeline.training.history import Epoch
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


@dataclass(frozen=True)
class Config(Settings):
    pretrained: Pretrained
    max_tokens: Annotated[int, Limits(ge=5)]  # for both paragraphs and three special tokens
    head_pairs: Count  # the most pairs and runs that the head learns from, drawn at random
    head_runs: Count
    penalty: Positive  # on the head, against a loss that is summed over them
    distant_weight: NonNegative  # in an order's score, of paragraphs that are no neighbours
    tune_encoder: bool
    tuning: JoinTuning


def train(training: Pairs, validation: Pairs, config: Config, seed: int) -> Trained[Pairs]:
    if not (len(training.runs) and len(validation.runs)):
        raise TropelineError(
            "`best` needs runs for training and validation. Add stories, or lower runs.length."
        )
    if set(training.rows["author"]) & set(validation.rows["author"]):
        raise TropelineError(
            "`best` needs `split: author`, or it would train on pairs from the held-out runs."
        )
    weights, history = _tuned({HEAD: _head(training, config, seed)}, training, validation, config, seed)
    judge = Judge(config.pretrained, weights, config.max_tokens)
    known_pairs, known_runs = _pair_scores(judge, validation), _run_scores(judge, validation)
    scales = fit_scales([known_pairs, known_runs], config.distant_weight)

    def predict(pairs: Pairs) -> np.ndarray:
        scores = known_pairs if pairs is validation else _pair_scores(judge, pairs)
        return _probabilities(pairs, scales * scores)

    def explain(pairs: Pairs) -> dict[str, pa.Table]:
        scores = known_runs if pairs is validation else _run_scores(judge, pairs)
        return {
            "runs": _ordered_runs(pairs.runs, [scales * run for run in scores], config.distant_weight, seed)
        }

    is_frozen = list(weights) == [HEAD]
    facts = {
        "encoder": asdict(config.pretrained),
        "max_tokens": config.max_tokens,
        "distant_weight": config.distant_weight,
        "examples": min(len(training.rows), 2 * config.head_pairs) if is_frozen else len(training.rows),
        "token_budget": None if is_frozen else config.tuning.token_budget,
    }
    calibrated = {**weights, HEAD: scales[:, None] * judge.head}
    return Trained(predict, calibrated, facts=facts, history=history, explain=explain)


def _head(training: Pairs, config: Config, seed: int) -> np.ndarray:
    judge = Judge(config.pretrained, {}, config.max_tokens)
    pairs, runs = (table.sample(frac=1, random_state=seed) for table in (training.in_order, training.runs))
    passages = {
        "Training pairs": _texts(pairs)[: config.head_pairs],
        "Training runs": [run[:MOST_PARAGRAPHS] for run in runs["paragraphs"].head(config.head_runs)],
    }
    stacks = [np.array([*track(judge.read(some), name, len(some))]) for name, some in passages.items()]
    return fit_head(stacks, config.distant_weight, config.penalty)


def _tuned(
    start: Weights, training: Pairs, validation: Pairs, config: Config, seed: int
) -> tuple[Weights, list[Epoch]]:
    if not config.tune_encoder:
        return start, []

    def validate(weights: Weights) -> float:
        scores = _pair_scores(Judge(config.pretrained, weights, config.max_tokens), validation)
        return accuracy(validation.labels, _probabilities(validation, scores))

    weights, history = tune(
        config.pretrained,
        start,
        [*_texts(training.in_order), *training.runs["paragraphs"]],
        config.tuning,
        max_tokens=config.max_tokens,
        validate=validate,
        seed=seed,
    )
    if validate(start) >= max(epoch.validation for epoch in history):
        console.print("Tuning gained nothing on validation, so the encoder stays as it was pretrained.")
        return start, history
    return weights, history


def _texts(pairs: pd.DataFrame) -> list[list[str]]:
    texts: list[list[str]] = pairs[["first", "second"]].to_numpy().tolist()
    return texts


def _pair_scores(judge: Judge, pairs: Pairs) -> np.ndarray:
    """A pair's two rows are judged once."""
    texts = _texts(pairs.in_order)
    return np.array([*track(judge.scores(texts), "Pairs", len(texts))])


def _run_scores(judge: Judge, pairs: Pairs) -> np.ndarray:
    return np.array([*track(judge.scores(pairs.runs["paragraphs"]), "Runs", len(pairs.runs))])


def _probabilities(pairs: Pairs, scores: np.ndarray) -> np.ndarray:
    """That each row is in order."""
    once = pd.Series(Odds.of_table(scores).precedes[:, 0, 1], pairs.in_order["pair"])
    logits = once[pairs.rows["pair"]].to_numpy()
    return sigmoid(np.where(pairs.labels, logits, -logits))


def _ordered_runs(
    runs: pd.DataFrame, all_scores: list[np.ndarray], distant_weight: float, seed: int
) -> pa.Table:
    rng, rows = np.random.default_rng(seed), []
    for run, scores in zip(runs.to_dict("records"), all_scores, strict=True):
        shuffled = rng.permutation(len(scores))  # or a tie would go to the true order
        order, confidences = sequence(Odds.of_table(scores[np.ix_(shuffled, shuffled)]), distant_weight)
        results = {
            "words": [len(text.split()) for text in run["paragraphs"]],
            "probabilities": sigmoid(Odds.of_table(scores).precedes.diagonal(1)).tolist(),
            "order": shuffled[order].tolist(),
            "confidences": confidences,
        }
        rows.append(run | results)
    return pa.Table.from_pylist(rows, ORDERED_RUNS)
