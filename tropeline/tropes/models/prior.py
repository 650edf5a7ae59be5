"""Each trope's frequency in training: what a model scores without reading a word."""

from dataclasses import dataclass

import numpy as np

from tropeline.core.settings import Settings
from tropeline.training.model import Trained
from tropeline.tropes.dataset import Films


@dataclass(frozen=True)
class Config(Settings):
    pass


def train(training: Films, validation: Films, config: Config, seed: int) -> Trained[Films]:
    frequency = training.labels.mean(axis=0)
    return Trained(lambda films: np.tile(frequency, (len(films.ids), 1)), {"frequency": frequency})
