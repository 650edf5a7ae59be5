"""A classifier on the pooled vectors of a frozen encoder: section 5.1 of Chang et al. (2021)."""

from dataclasses import dataclass, replace

from tropeline.training.model import Trained
from tropeline.tropes.dataset import Films
from tropeline.tropes.pooling import ClassifierSettings, fit_classifier


@dataclass(frozen=True)
class Config(ClassifierSettings):
    pass


def train(training: Films, validation: Films, config: Config, seed: int) -> Trained[Films]:
    _, trained = fit_classifier(training, validation, config, seed)
    return replace(trained, facts={"encoder": training.features.made_with["encoder"]})
