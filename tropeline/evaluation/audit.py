"""Whether the detector's answers are ones to act on: calibrated, true to their evidence, at any length."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from tropeline.evaluation.decisions import Scored
from tropeline.evaluation.tropes import figures
from tropeline.text.story import Story
from tropeline.tropes.matching import Space, best_match, unit
from tropeline.tropes.scoring import mean_average_precision
from tropeline.tropes.stack import EVIDENCE_A_TROPE, Stack, strongest

BINS = 10
LENGTHS = (0, 400, 700, 1000, 2000, np.inf)  # words
DELETIONS = 1000


def reliability(labels: np.ndarray, probabilities: np.ndarray) -> pd.DataFrame:
    """In bins of equal width, the mean probability and the share that is true, in percent."""
    pairs = pd.DataFrame({"predicted": 100 * probabilities.ravel(), "observed": 100 * labels.ravel()})
    bins = pairs.groupby((probabilities.ravel() * BINS).astype(int).clip(max=BINS - 1))
    table: pd.DataFrame = bins.mean().assign(pairs=bins.size()).round(2)
    return table


def calibration_error(bins: pd.DataFrame) -> float:
    return round(float(np.average((bins["predicted"] - bins["observed"]).abs(), weights=bins["pairs"])), 2)


def by_length(scored: Scored, threshold: float, stories: Sequence[Story]) -> dict[str, Any]:
    """Longer synopses have more labels, so each band has its own mAP by chance."""
    words, bands = np.array([len(story.text.split()) for story in stories]), {}
    for least, most in pairwise(LENGTHS):
        band = Scored(*(table[(least <= words) & (words < most)] for table in scored))
        if band.labels.any():
            chance = round(mean_average_precision(band.labels, np.zeros(band.labels.shape)), 2)
            bands[f"from_{least}_words"] = {
                "films": len(band.labels),
                **figures(band, threshold),
                "chance_map": chance,
            }
    return bands


def faithfulness(
    stack: Stack, stories: Sequence[Story], sentences: Sequence[np.ndarray], predicted: np.ndarray, seed: int
) -> dict[str, float]:
    """The points that a prediction loses without its evidence, and without as many random sentences."""
    rng, drops = np.random.default_rng(seed), []
    for film, trope in rng.permutation(np.argwhere(predicted))[:DELETIONS]:
        story, vectors = stories[film], sentences[film]
        scores, support = stack.judge(story, vectors)
        if 0 < len(evidence := strongest(support, EVIDENCE_A_TROPE)[trope]) < len(vectors):
            random = rng.choice(len(vectors), len(evidence), replace=False).tolist()
            after = [
                stack.judge(*_without(story, vectors, rows)).scores[trope] for rows in (evidence, random)
            ]
            drops.append(100 * (scores[trope] - np.array(after)))
    means = np.mean(drops or [[0, 0]], axis=0).round(2).tolist()
    return {"predictions": len(drops), "without_evidence": means[0], "without_random_sentences": means[1]}


def unseen_tropes(
    space: Space, definitions: np.ndarray, sentences: Sequence[np.ndarray], labels: np.ndarray
) -> dict[str, float]:
    """mAP from each trope's definition alone, as `detect --trope` ranks, and by plain similarity."""
    queries = space.queries(definitions[:, None])
    rankings = {
        "map": [best_match(space.similarities(rows, queries)) for rows in sentences],
        "plain_similarity_map": [(unit(rows) @ unit(definitions).T).max(axis=0) for rows in sentences],
    }
    return {name: round(mean_average_precision(labels, np.array(rows)), 2) for name, rows in rankings.items()}


def _without(story: Story, vectors: np.ndarray, rows: Sequence[int]) -> tuple[Story, np.ndarray]:
    kept = np.delete(np.arange(len(vectors)), rows)
    return story.only(kept.tolist()), vectors[kept]
