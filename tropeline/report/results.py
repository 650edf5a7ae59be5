"""The report of a run: every analysis on one page, beside the published figures."""

from collections.abc import Mapping
from typing import Any

from tropeline.evaluation import published
from tropeline.report import forests
from tropeline.report.geometry import Axis, ring, shades
from tropeline.report.rendering import render


def results_page(analyses: Mapping[str, Any]) -> str:
    """`analyses` is what the report stage saves as analyses.json."""
    columns = analyses["films"]["tropes"]
    catalogue = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
    return render(
        "results/page.html",
        **analyses,
        catalogue=[trope | {"place": place} for place, trope in enumerate(catalogue)],
        categories=sorted(set(columns["category"])),
        published=published,
        forests=forests,
        axis_covering=Axis.covering,
        ring=ring,
        shades=shades,
    )
