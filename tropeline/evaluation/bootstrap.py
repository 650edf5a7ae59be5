"""Bootstrap intervals for percentages, and paired tests of the gaps between them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from tropeline.core.settings import Count, Limits, Settings


@dataclass(frozen=True)
class Bootstrap(Settings):
    resamples: Count
    confidence: Annotated[float, Limits(gt=0, lt=1)]

    def draws(self, units: int, seed: int) -> np.ndarray:
        """How often each unit is drawn: a row of ones for the sample itself, then a row a resample.

        The draws depend on the seed alone, so all models are scored on the same resamples.
        """
        resamples = np.random.default_rng(seed).multinomial(units, np.full(units, 1 / units), self.resamples)
        return np.vstack([np.ones(units), resamples])

    def interval(self, statistic: Callable[[np.ndarray], np.ndarray], units: int, seed: int) -> list[float]:
        """`statistic` maps `draws` to a value a row."""
        return _rounded(self._bounds(_centred(statistic(self.draws(units, seed)))).clip(0, 100))

    def test(self, gaps: np.ndarray) -> dict[str, Any]:
        """`gaps` is one model's figure less another's, for each row of `draws`. `p` is two-sided."""
        # Ties stay ties: shifted off zero, they would make a gap on a single film look certain.
        resampled = np.where(np.isclose(_resamples(gaps), 0), 0, _centred(gaps))
        low, high = self._bounds(resampled)
        across_zero = min((resampled <= 0).sum(), (resampled >= 0).sum())
        return {
            "gap": round(float(gaps[0]), 2),
            "interval": _rounded(np.array([low, high])),
            "p": round(min(1.0, 2 * max(int(across_zero), 1) / len(resampled)), 4),
            "real": bool(low > 0 or high < 0),
        }

    def _bounds(self, resampled: np.ndarray) -> np.ndarray:
        tail = (1 - self.confidence) / 2
        return np.quantile(resampled, [tail, 1 - tail])


def _centred(values: np.ndarray) -> np.ndarray:
    """Repeated films raise average precision, so the resamples' spread is centred on the real figure."""
    resampled = _resamples(values)
    centred: np.ndarray = resampled - np.median(resampled) + values[0]
    return centred


def _resamples(values: np.ndarray) -> np.ndarray:
    """Those on which the figure is defined, or else the sample itself."""
    defined: np.ndarray = values[1:][np.isfinite(values[1:])]
    return defined if defined.size else values[:1]


def _rounded(bounds: np.ndarray) -> list[float]:
    return [round(float(bound), 2) for bound in bounds]
