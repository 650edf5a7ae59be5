"""How much a model's figures vary with the seed."""

from collections.abc import Mapping, Sequence
from statistics import mean, stdev
from typing import Any

from tropeline.evaluation.scores import HeldOut


def over_seeds(figures: Mapping[int, HeldOut[dict[str, float]]], names: Sequence[str]) -> dict[str, Any]:
    """The entry `seeds` of a metrics file, from each seed's figures. A single seed gets none."""
    if len(figures) < 2:
        return {}
    validation, test = (
        {name: _spread([one[name] for one in split]) for name in names}
        for split in zip(*figures.values(), strict=True)
    )
    return {"seeds": {"seeds": list(figures), **test, "validation": validation}}


def _spread(values: list[float]) -> dict[str, Any]:
    return {"mean": round(mean(values), 2), "sd": round(stdev(values), 2), "values": values}
