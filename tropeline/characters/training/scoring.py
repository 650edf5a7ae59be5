"""The CoNLL-2012 measures of coreference: MUC, B-cubed and CEAF-e, summed over documents."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

Chains = Sequence[Collection[Hashable]]
Array = NDArray[np.float64]


def _muc(shared: Array, own: Array, other: Array) -> tuple[float, float]:
    return np.maximum(shared - 1, 0).sum(), (own - 1).sum()


def _b_cubed(shared: Array, own: Array, other: Array) -> tuple[float, float]:
    return (shared**2 / own[:, None]).sum(), own.sum()


def _ceaf_e(shared: Array, own: Array, other: Array) -> tuple[float, float]:
    likeness = 2 * shared / (own[:, None] + other)
    return likeness[linear_sum_assignment(likeness, maximize=True)].sum(), len(own)


# Each gives recall's numerator and denominator, from the mentions that chains share and the chains' sizes.
# With the sides swapped, it gives precision's.
MEASURES: dict[str, Callable[[Array, Array, Array], tuple[float, float]]] = {
    "muc": _muc,
    "b_cubed": _b_cubed,
    "ceaf_e": _ceaf_e,
}


def tally(true: Chains, found: Chains) -> Array:
    """One document's [measure, recall or precision, numerator or denominator]. Lone mentions do not count."""
    true_sets, found_sets = ([set(chain) for chain in side if len(chain) > 1] for side in (true, found))
    true_sizes, found_sizes = (
        np.array([len(chain) for chain in side], float) for side in (true_sets, found_sets)
    )
    shared = np.array([len(one & other) for one in true_sets for other in found_sets], float)
    shared = shared.reshape(len(true_sets), len(found_sets))
    return np.array(
        [
            [measure(shared, true_sizes, found_sizes), measure(shared.T, found_sizes, true_sizes)]
            for measure in MEASURES.values()
        ]
    )


def scores(tallies: Iterable[Array]) -> dict[str, float]:
    """Percentages. `conll_f1` is the mean of the three F1 scores."""
    total = np.sum(list(tallies), axis=0)
    result = {"conll_f1": 0.0}
    for name, (recall, precision) in zip(
        MEASURES, 100 * total[..., 0] / np.maximum(total[..., 1], 1), strict=True
    ):
        f1 = float(2 * recall * precision / (recall + precision or 1))
        result |= {f"{name}_f1": f1, f"{name}_precision": float(precision), f"{name}_recall": float(recall)}
        result["conll_f1"] += f1 / len(MEASURES)
    return {name: round(value, 2) for name, value in result.items()}
