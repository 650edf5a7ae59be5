"""The shipped detector: a stack of words, sentence vectors and matches with each trope's description."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tropeline.core.errors import TropelineError
from tropeline.features.encoder import Encoder
from tropeline.text.story import Story
from tropeline.training.model import Trained
from tropeline.tropes.dataset import Films
from tropeline.tropes.stacking import Example, Stacking, fit_stack

MOST_FILMS = 20_000  # the kernel takes their square in memory: 1.6 GB


@dataclass(frozen=True)
class Config(Stacking):
    pass


def train(training: Films, validation: Films, config: Config, seed: int) -> Trained[Films]:
    """The saved weights learn from both splits. Validation is scored by a twin that never saw it."""
    if (count := len(training.ids) + len(validation.ids)) > MOST_FILMS:
        raise TropelineError(
            f"`best` learns from at most {MOST_FILMS:,} texts, and there are {count:,}. Use fewer, "
            "or delete its rows from params.yaml: `tfidf` and `mulcom` have no limit."
        )
    films, known = examples(training) + examples(validation), len(training.ids)
    labels = with_extra_tropes(training.tropes, [training, validation], config.extra_tropes)
    described = descriptions(training)
    twin = fit_stack(films[:known], labels[:known], described, config)
    final = fit_stack(films, labels, described, config)

    def predict(films: Films) -> np.ndarray:
        stack, stories = twin if films is validation else final, zip(films.ids, films.stories, strict=True)
        return np.array(
            [stack.judge(story, films.features.sentences[film]).scores for film, story in stories]
        )

    facts = {"encoder": training.features.made_with["encoder"]}
    return Trained(predict, final.weights(), final.terms.vocabulary, facts)


def examples(films: Films) -> list[Example]:
    stories = zip(films.ids, films.stories, strict=True)
    return [Example.of(story, films.features.sentences[film]) for film, story in stories]


def descriptions(films: Films) -> list[Example]:
    encoder = Encoder.from_pretrained(**films.features.made_with["encoder"])
    texts = (entry.sentences for entry in films.glossary)
    return [Example.of(Story(" ".join(sentences), []), encoder.encode(sentences)) for sentences in texts]


def with_extra_tropes(tropes: Sequence[str], splits: Sequence[Films], count: int) -> np.ndarray:
    """The splits' labels, and then those of the first split's commonest tropes outside the task."""
    others = Counter(tag for tags in splits[0].tags for tag in tags if tag not in tropes)
    names = [*tropes, *(name for name, _ in others.most_common(count))]
    return np.array([[name in tags for name in names] for films in splits for tags in map(set, films.tags)])
