"""The trope models side by side: the paper's Tables 4 and 5 and Figure 5, by trope and by category."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from tropeline.evaluation import published
from tropeline.evaluation.analyses.gaps import Resampled, compare, mean_over_seeds
from tropeline.evaluation.analyses.rows import Row, best_row, in_order_of, rounded
from tropeline.evaluation.bootstrap import Bootstrap
from tropeline.evaluation.decisions import Rule, Scored, choose_rule, decide, read_scored
from tropeline.evaluation.tropes import (
    average_precisions,
    f1_scores,
    mean_over_tropes,
    resampled_f1,
    resampled_map,
)
from tropeline.tropes.labels import Labels


def analyse_tropes(rows: Sequence[Row], labels: Labels, bootstrap: Bootstrap, seed: int) -> dict[str, Any]:
    """The tests use every seed. Scores by trope and by category are the first seed's."""
    rows = in_order_of(published.TROPE_ROWS, rows)
    draws = bootstrap.draws(len(labels.of("test")), seed)
    resampled: dict[str, Resampled] = {}
    by_trope, by_category = {}, {}
    for row in rows:
        labels.check_scores(row.folder)
        top = row.run.get("decides", {}).get("top")
        runs = [(run.test, choose_rule(run.validation, top)) for run in read_scored(row.folder).values()]
        by_seed = [
            {"f1": resampled_f1(test, rule, draws)[0], "map": resampled_map(test, draws)}
            for test, rule in runs
        ]
        resampled[row.name] = mean_over_seeds(row, by_seed, seed)
        by_trope[row.name], by_category[row.name] = break_down(*runs[0], labels.tropes["category"])

    f1 = pd.DataFrame({name: one["f1"] for name, one in by_trope.items()}, labels.tropes.index, dtype=float)
    return {
        "rows": {row.name: row.summary() for row in rows},
        **compare(resampled, published.TROPE_CLAIMS, best_row(rows, "map"), bootstrap),
        "by_trope": by_trope,
        "by_category": by_category,
        "difficulty": difficulty(f1.dropna()),
        "duel": duel(f1.dropna()),
    }


def break_down(test: Scored, rule: Rule, categories: "pd.Series[str]") -> tuple[dict[str, Any], ...]:
    """F1 and average precision by trope, then micro-F1 and mAP by category, in alphabetical order."""
    once, predicted = np.ones((1, len(test.labels))), decide(test.scores, rule)
    precisions = average_precisions(test, once)
    by_trope = {"f1": rounded(f1_scores(test.labels, predicted, once)[1][0]), "map": rounded(precisions[0])}
    by_category: dict[str, list[Any]] = {"f1": [], "map": []}
    for category in sorted(set(categories)):
        own = (categories == category).to_numpy()
        by_category["f1"].append(rounded(f1_scores(test.labels[:, own], predicted[:, own], once)[0][0]))
        by_category["map"].append(rounded(mean_over_tropes(precisions[:, own])[0]))
    return by_trope, by_category


def difficulty(f1: pd.DataFrame) -> Mapping[str, Any] | None:
    """A trope is as easy as its worst F1, and as hard as its best. `f1` is tropes x rows."""
    if f1.empty:
        return None
    in_paper = [row for row in f1.columns if row in published.TROPE_ROWS and row != "random"]
    judges = f1[in_paper] if in_paper else f1
    ranked = {
        "easiest": judges.min(axis=1).sort_values(ascending=False, kind="stable"),
        "hardest": judges.max(axis=1).sort_values(kind="stable"),
    }
    return {
        "rows": judges.columns.tolist(),
        **{
            kind: {
                "ours": scores[: len(published.DIFFICULTY[kind])].to_dict(),
                "published": {trope: scores.to_dict().get(trope) for trope in published.DIFFICULTY[kind]},
            }
            for kind, scores in ranked.items()
        },
    }


def duel(f1: pd.DataFrame) -> Mapping[str, Any] | None:
    """The tropes that each of Figure 5's rows wins by the paper's margin, with its lead."""
    one, other = published.DUEL
    if one not in f1 or other not in f1:
        return None
    leads = {one: f1[one] - f1[other], other: f1[other] - f1[one]}
    return {
        row: lead[lead > published.DUEL_MARGIN].sort_values(ascending=False, kind="stable").round(2).to_dict()
        for row, lead in leads.items()
    }
