"""A feed-forward classifier on the frozen [CLS] vector of a pair: section 3.2 of Hosseini et al. (2019)."""

from dataclasses import dataclass

from tropeline.order.classifier import ClassifierSettings, fit_classifier
from tropeline.order.dataset import Pairs
from tropeline.training.model import Trained


@dataclass(frozen=True)
class Config(ClassifierSettings):
    pass


def train(training: Pairs, validation: Pairs, config: Config, seed: int) -> Trained[Pairs]:
    return fit_classifier(training, validation, config, seed)[1]
