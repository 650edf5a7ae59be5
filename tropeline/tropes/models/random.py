"""Chance: a uniform score for every film and trope."""

import zlib
from dataclasses import dataclass

import numpy as np

from tropeline.core.settings import Settings
from tropeline.training.model import Trained
from tropeline.tropes.dataset import Films


@dataclass(frozen=True)
class Config(Settings):
    pass


def train(training: Films, validation: Films, config: Config, seed: int) -> Trained[Films]:
    def predict(films: Films) -> np.ndarray:
        generators = (np.random.default_rng([seed, zlib.crc32(film.encode())]) for film in films.ids)
        return np.array([generator.random(len(films.tropes)) for generator in generators])

    return Trained(predict)
