"""Forest plots: a line an estimate, with its spread and the published figure on a shared axis."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tropeline.report.geometry import Axis

Rows = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Estimate:
    rows: Sequence[str]  # one, or the two of a gap
    published: float | None
    value: float | None = None  # None: not run
    interval: Sequence[float] = ()
    seeds: Sequence[float] = ()
    p: float | None = None
    verdict: str = ""


@dataclass(frozen=True)
class Forest:
    measure: str
    estimates: Sequence[Estimate]
    of_gaps: bool = False

    @property
    def axis(self) -> Axis:
        marks = [
            mark for one in self.estimates for mark in (one.value, one.published, *one.interval, *one.seeds)
        ]
        return Axis.covering([*marks, 0 if self.of_gaps else None])


def scores(measure: str, rows: Rows, published: Rows) -> Forest:
    """The paper's rows in its order, run or not, and then our own."""

    def estimate(name: str) -> Estimate:
        theirs = _figure(published, name, measure)
        if name not in rows:
            return Estimate([name], theirs)
        return Estimate([name], theirs, rows[name][measure], rows[name]["intervals"][measure])

    return Forest(measure, list(map(estimate, {**published, **rows})))


def seeds(measure: str, rows: Rows, published: Rows) -> Forest:
    spreads = {name: row["seeds"] for name, row in rows.items() if "seeds" in row}
    estimates = [
        Estimate(
            [name], _figure(published, name, measure), one[measure]["mean"], seeds=one[measure]["values"]
        )
        for name, one in spreads.items()
    ]
    return Forest(measure, estimates)


def gaps(measure: str, tests: Sequence[Mapping[str, Any]], published: Rows) -> Forest:
    def estimate(rows: Sequence[str], test: Mapping[str, Any]) -> Estimate:
        one, other = (_figure(published, name, measure) for name in rows)
        theirs = None if one is None or other is None else round(one - other, 2)
        verdict = ("ahead" if test["gap"] > 0 else "behind") if test["real"] else "unclear"
        return Estimate(rows, theirs, test["gap"], test["interval"], p=test["p"], verdict=verdict)

    return Forest(measure, [estimate(test["rows"], test[measure]) for test in tests], of_gaps=True)


def _figure(published: Rows, name: str, measure: str) -> float | None:
    return published.get(name, {}).get(measure)
