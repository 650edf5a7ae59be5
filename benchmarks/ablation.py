"""What each part adds to the `best` detector, by cross-validation over the training and validation films.

python -m benchmarks.ablation    after `dvc repro word_features graph_features paragraph_features`
"""

from dataclasses import replace

import numpy as np

import tropeline.tropes.models
from stages.entries import entry
from stages.train_tropes import Options, read_splits
from tropeline.evaluation.decisions import Scored, best_threshold
from tropeline.evaluation.tropes import figures
from tropeline.tropes.models.best import descriptions, examples, with_extra_tropes
from tropeline.tropes.stacking import KernelWeights, Stacking, fit_stack

FOLDS = 4  # of the training films. Validation is one more


def steps(full: Stacking) -> dict[str, Stacking]:
    """Each adds to the one before."""
    kernel = KernelWeights(full.kernel.length, 0, 0)
    words = replace(full, kernel=kernel, extra_tropes=0, pooling=None, descriptions=False)
    vectors = replace(words, kernel=full.kernel)
    return {
        "stemmed TF-IDF and length, calibrated": words,
        "+ sentence vectors: their mean, and the ending's": vectors,
        "+ tropes that occur together": replace(vectors, pooling=full.pooling),
        "+ extra tropes": replace(vectors, pooling=full.pooling, extra_tropes=full.extra_tropes),
        "+ the glossary": full,
    }


def main() -> None:
    splits = read_splits()
    training, validation = splits["train"], splits["validation"]
    films, described = examples(training) + examples(validation), descriptions(training)
    stories = training.stories + validation.stories
    folds = np.r_[np.arange(len(training.ids)) % FOLDS, np.full(len(validation.ids), FOLDS)]
    for name, settings in steps(entry("best", tropeline.tropes.models, Options).config).items():
        labels = with_extra_tropes(training.tropes, [training, validation], settings.extra_tropes)
        truth = labels[:, : len(described)]
        scores = np.zeros(truth.shape)
        for fold in range(FOLDS + 1):
            known = np.flatnonzero(folds != fold)
            stack = fit_stack([films[row] for row in known], labels[known], described, settings)
            for row in np.flatnonzero(folds == fold):
                scores[row] = stack.judge(stories[row], films[row].sentences).scores
        both = Scored(truth, scores), Scored(truth[folds == FOLDS], scores[folds == FOLDS])
        print(f"{name:50}", *(figures(scored, best_threshold(scored)) for scored in both), flush=True)


if __name__ == "__main__":
    main()
