"""Ridge regression on TF-IDF and the synopsis' length."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from tropeline.core.progress import track
from tropeline.core.settings import Count, Limits, NonNegative, Positive, Settings
from tropeline.training.model import Trained
from tropeline.tropes.dataset import Films
from tropeline.tropes.scoring import mean_average_precision
from tropeline.tropes.terms import Terms, count_terms, log_length

MOST_FILMS_FOR_A_KERNEL = 10_000


@dataclass(frozen=True)
class Config(Settings):
    min_films: Count  # that must use a word
    length_weight: NonNegative
    penalties: Annotated[list[Positive], Limits(min_length=1)]  # validation mAP picks one


def train(training: Films, validation: Films, config: Config, seed: int) -> Trained[Films]:
    counted = [count_terms(text, stemmed=False) for text in training.texts]
    terms = Terms.fit(counted, config.min_films, stemmed=False)
    mean_length = np.mean([log_length(text) for text in training.texts], keepdims=True)
    frequency = training.labels.mean(axis=0)

    def vectorize(films: Films) -> sparse.csr_array:
        counts = counted if films is training else [count_terms(text, stemmed=False) for text in films.texts]
        length = config.length_weight * ([[log_length(text)] for text in films.texts] - mean_length)
        return sparse.hstack([terms.matrix(counts), length], format="csr")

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
            "idf": terms.idf,
            "mean_length": mean_length,
        },
        vocabulary=terms.vocabulary,
        facts={"penalty": best},
    )
