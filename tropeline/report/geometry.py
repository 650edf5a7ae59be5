"""Where a chart's marks go, and how strong their colour is."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

MOST_STEPS = 5


@dataclass(frozen=True)
class Axis:
    ticks: list[float]

    @classmethod
    def covering(cls, values: Iterable[float | None]) -> "Axis":
        """From a round number to a round number, in steps of 1, 2 or 5 times a power of ten."""
        known = [value for value in values if value is not None] or [0]
        low, high = min(known), max(max(known), min(known) + 0.1)
        power = 10 ** math.floor(math.log10((high - low) / MOST_STEPS))
        step = next(size * power for size in (1, 2, 5, 10) if size * power * MOST_STEPS >= high - low)
        return cls([round(n * step, 6) for n in range(math.floor(low / step), math.ceil(high / step) + 1)])

    def rightward(self, value: float) -> str:
        """Places are percentages, so that a chart fills any width and its text keeps its size."""
        return f"{100 * self._share(value):.1f}%"

    def upward(self, value: float) -> str:
        return f"{100 - 100 * self._share(value):.1f}%"

    def _share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def ring(count: int, across: float, up: float) -> list[tuple[int, int]]:
    """Points round the origin, clockwise from just right of the top, so that labels fit on either side."""
    angles = (math.tau * (number + 0.5) / count for number in range(count))
    return [(round(across * math.sin(angle)), round(-up * math.cos(angle))) for angle in angles]


def shades(lines: Iterable[Iterable[float | None]]) -> Callable[[float], int]:
    """For a table's cells: 0 for its least value, up to 100 for its greatest."""
    known = [value for line in lines for value in line if value is not None] or [0]
    least, spread = min(known), max(known) - min(known)
    return lambda value: round(100 * (value - least) / (spread or 1))
