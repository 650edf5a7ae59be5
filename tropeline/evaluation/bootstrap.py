"""Percentile bootstrap intervals."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from tropeline.core.settings import Count, Limits, Settings


@dataclass(frozen=True)
class Bootstrap(Settings):
    resamples: Count
    confidence: Annotated[float, Limits(gt=0, lt=1)]

    def interval(self, statistic: Callable[[np.ndarray], np.ndarray], units: int, seed: int) -> list[float]:
        """`statistic` maps how often each resample drew each unit (resamples x units) to a value each.

        The draws depend on the seed alone, so all models are scored on the same resamples.
        """
        draws = np.random.default_rng(seed).multinomial(units, np.full(units, 1 / units), self.resamples)
        tail = (1 - self.confidence) / 2
        bounds = np.nanquantile(statistic(draws.astype(float)), [tail, 1 - tail])
        return [round(float(bound), 2) for bound in bounds]
