"""Ridge regression on TF-IDF and the synopsis' length."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge

from tropeline.core.errors import TropelineError
from tropeline.core.progress import track
from tropeline.core.settings import Count, Limits, NonNegative, Positive, Settings
from tropeline.training.model import Trained
from tropeline.tropes.dataset import Films
from tropeline.tropes.scoring import mean_average_precision

MOST_FILMS_FOR_A_KERNEL = 10_000


@dataclass(frozen=True)
class Config(Settings):
    min_films: Count  # that must use a word
    length_weight: NonNegative
    penalties: Annotated[list[Positive], Limits(min_length=1)]  # validation mAP picks one


def train(training: Films, validation: Films, config: Config, seed: int) -> Trained[Films]:
    vectorizer = TfidfVectorizer(min_df=config.min_films, sublinear_tf=True)
    try:
        vectorizer.fit(training.texts)
    except ValueError as error:
        raise TropelineError(
            f"No word is in {config.min_films} training films. Lower `min_films`."
        ) from error
    mean_length = _log_lengths(training.texts).mean(keepdims=True)
    frequency = training.labels.mean(axis=0)

    def vectorize(films: Films) -> sparse.csr_matrix:
        length = config.length_weight * (_log_lengths(films.texts) - mean_length)
        return sparse.hstack([vectorizer.transform(films.texts), length], format="csr")

    known, held_out = vectorize(training), vectorize(validation)
    # Solving on the kernel is exact and quickest, but it takes the square of the films in memory.
    solver = "cholesky" if len(training.ids) <= MOST_FILMS_FOR_A_KERNEL else "lsqr"
    solutions = {}  # penalty: words x tropes
    for penalty in track(config.penalties, "Ridge penalties"):
        ridge = Ridge(penalty, fit_intercept=False, solver=solver).fit(known, training.labels - frequency)
        solutions[penalty] = ridge.coef_.reshape(len(frequency), -1).T.astype(np.float32)
    best = max(solutions, key=lambda p: mean_average_precision(validation.labels, held_out @ solutions[p]))

    return Trained(
        lambda films: vectorize(films) @ solutions[best] + frequency,
        {
            "coefficients": solutions[best],
            "frequency": frequency,
            "idf": vectorizer.idf_,
            "mean_length": mean_length,
        },
        vocabulary=vectorizer.get_feature_names_out().tolist(),
        facts={"penalty": best},
    )


def _log_lengths(texts: Sequence[str]) -> np.ndarray:
    return np.log1p([[len(text.split())] for text in texts])
