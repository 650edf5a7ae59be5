"""Bootstrap intervals for percentages."""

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
        low, median, high = np.nanquantile(statistic(draws.astype(float)), [tail, 0.5, 1 - tail])
        # Repeated films raise average precision, so the resamples' spread is centred on the real figure.
        bounds = (statistic(np.ones((1, units))) + np.array([low - median, high - median])).clip(0, 100)
        return [round(float(bound), 2) for bound in bounds]
