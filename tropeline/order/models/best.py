"""The shipped order model: which of two paragraphs comes first, and whether they are neighbours.

Tuning a pretrained encoder well takes a GPU. So a row may start from the shipped model instead, and then
learns only from the authors whom that has not read.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn.linear_model import LogisticRegression

from tropeline.core.errors import TropelineError
from tropeline.core.logits import sigmoid
from tropeline.core.progress import console, some_of, track
from tropeline.core.settings import Limits, NonNegative
from tropeline.core.shipped import model_folder
from tropeline.features.pretrained import Pretrained
from tropeline.hardware import describe_hardware
from tropeline.order.dataset import Pairs
from tropeline.order.judge import Judge, Weights
from tropeline.order.odds import Calibration, Odds
from tropeline.order.scoring import accuracy, kendalls_tau
from tropeline.order.sequencing import sequence
from tropeline.order.tuning import JoinTuning, tune
from tropeline.training.history import Epoch
from tropeline.training.model import Trained, opening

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
class Config(JoinTuning):
    pretrained: Pretrained | None  # the encoder to start from; without one, the shipped model
    max_tokens: Annotated[int, Limits(ge=5)]  # for both paragraphs and three special tokens
    distant_weights: Annotated[list[NonNegative], Limits(min_length=1)]  # validation picks one for the search


@dataclass(frozen=True)
class Learnt:
    """A pretrained encoder, and all that it has been taught since."""

    pretrained: Pretrained
    weights: Weights = field(default_factory=dict)
    authors: Sequence[str] = ()
    tunings: Sequence[dict[str, Any]] = ()  # how each was done

    @classmethod
    def shipped(cls) -> Self:
        with opening(model_folder("order")) as saved:
            run = saved.run
            return cls(Pretrained(**run["encoder"]), saved.weights, saved.config["authors"], run["tunings"])

    def has_read(self, pairs: Pairs) -> list[str]:
        return sorted(set(pairs.rows["author"]) & set(self.authors))

    def check_unread(self, held_out: Pairs) -> None:
        if read := self.has_read(held_out):
            raise TropelineError(
                f"`best` cannot be scored on authors whom it has read: {some_of(read)} Keep `split: author`. "
                "If they are the shipped model's, name an encoder to start from in `pretrained`."
            )


def train(training: Pairs, validation: Pairs, config: Config, seed: int) -> Trained[Pairs]:
    if not (len(training.runs) and len(validation.runs)):
        raise TropelineError(
            "`best` needs runs for training and validation. Add stories, or lower runs.length."
        )
    start = Learnt(config.pretrained) if config.pretrained else Learnt.shipped()
    if start.has_read(validation):  # as under another seed, or with other books
        console.print(f"The shipped model has read held-out authors: {start.pretrained.name} starts afresh.")
        start = Learnt(start.pretrained)
    learnt, history = _tuned(start, training, validation, config, seed)
    judge = Judge(learnt.pretrained, learnt.weights, config.max_tokens)
    known_logits, known_runs = _logits(judge, validation), _run_odds(judge, validation)
    calibration = _calibration(np.where(validation.labels, known_logits, -known_logits), known_runs)

    def predict(pairs: Pairs) -> np.ndarray:
        learnt.check_unread(pairs)
        return sigmoid(
            calibration.precedes * (known_logits if pairs is validation else _logits(judge, pairs))
        )

    def ordered(pairs: Pairs, distant_weight: float) -> pa.Table:
        odds = known_runs if pairs is validation else _run_odds(judge, pairs)
        return _ordered_runs(pairs.runs, [*map(calibration.apply, odds)], distant_weight, seed)

    def mean_tau(weight: float) -> float:
        return float(np.mean([*map(kendalls_tau, ordered(validation, weight)["order"].to_pylist())]))

    weight = max(config.distant_weights, key=mean_tau)
    facts = {
        "encoder": asdict(learnt.pretrained),
        "tunings": learnt.tunings,
        "max_tokens": config.max_tokens,
        "calibration": calibration._asdict(),
        "distant_weight": weight,
    }
    return Trained(
        predict,
        learnt.weights,
        facts=facts,
        config={"authors": learnt.authors},
        history=history,
        explain=lambda pairs: {"runs": ordered(pairs, weight)},
    )


def _tuned(
    start: Learnt, training: Pairs, validation: Pairs, config: Config, seed: int
) -> tuple[Learnt, list[Epoch]]:
    pairs, runs = (
        table[~table["author"].isin(start.authors)] for table in (training.in_order, training.runs)
    )
    learnt = replace(start, authors=sorted({*start.authors, *pairs["author"], *runs["author"]}))
    learnt.check_unread(validation)
    if learnt.authors == start.authors:
        return start, []

    def validate(weights: Weights) -> float:
        logits = _logits(Judge(start.pretrained, weights, config.max_tokens), validation)
        return accuracy(validation.labels, sigmoid(logits))

    passages = [*pairs[["first", "second"]].to_numpy(), *runs["paragraphs"]]
    weights, history = tune(
        start.pretrained,
        start.weights,
        passages,
        config,
        max_tokens=config.max_tokens,
        validate=validate,
        seed=seed,
    )
    if start.weights and validate(start.weights) >= max(epoch.validation for epoch in history):
        console.print("Tuning gained nothing on validation, so the shipped weights stay.")
        return start, history
    tuning = {
        "sizes": {"pairs": len(pairs), "runs": len(runs)},
        "settings": asdict(config),
        "seed": seed,
        "hardware": describe_hardware(),
        "validation": [round(epoch.validation, 2) for epoch in history],
    }
    return replace(learnt, weights=weights, tunings=[*start.tunings, tuning]), history


def _logits(judge: Judge, pairs: Pairs) -> np.ndarray:
    """That each row is in order. A pair's two rows are judged once."""
    once = pairs.in_order
    odds = track(judge.odds(once[["first", "second"]].to_numpy()), "Pairs", len(once))
    logits = pd.Series([one.precedes[0, 1] for one in odds], once["pair"])[pairs.rows["pair"]].to_numpy()
    return np.where(pairs.labels, logits, -logits)


def _run_odds(judge: Judge, pairs: Pairs) -> list[Odds]:
    return list(track(judge.odds(pairs.runs["paragraphs"]), "Runs", len(pairs.runs)))


def _calibration(in_order: np.ndarray, runs: Sequence[Odds]) -> Calibration:
    """From the logits of pairs that are in order, and the odds of runs. It never turns an answer round."""
    earlier, later = np.triu_indices(len(runs[0].neighbours), 1)
    logits = np.concatenate([odds.neighbours[earlier, later] for odds in runs])
    nearness = LogisticRegression().fit(logits[:, None], np.tile(later - earlier == 1, len(runs)))
    both_ways = np.concatenate([in_order, -in_order])[:, None]
    direction = LogisticRegression(fit_intercept=False).fit(both_ways, np.repeat([1, 0], len(in_order)))
    scales = (max(0.01, fitted.coef_.item()) for fitted in (direction, nearness))
    return Calibration(*(round(value, 4) for value in (*scales, nearness.intercept_.item())))


def _ordered_runs(runs: pd.DataFrame, all_odds: Sequence[Odds], distant_weight: float, seed: int) -> pa.Table:
    rng, rows = np.random.default_rng(seed), []
    for run, odds in zip(runs.to_dict("records"), all_odds, strict=True):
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
