"""The order models side by side: the paper's Table 3, and what its split leaks."""

from collections.abc import Sequence
from typing import Any

from tropeline.core.errors import TropelineError
from tropeline.evaluation import published
from tropeline.evaluation.analyses.gaps import Resampled, compare, mean_over_seeds
from tropeline.evaluation.analyses.rows import Row, best_row
from tropeline.evaluation.bootstrap import Bootstrap
from tropeline.evaluation.order import resampled_accuracy
from tropeline.evaluation.scores import read_scores


def analyse_order(rows: Sequence[Row], bootstrap: Bootstrap, seed: int) -> dict[str, Any]:
    """Rows on the paper's split have other test examples, so they are in no paired test."""
    leaky = [row.name for row in rows if row.run["settings"].get("split") == "paper"]
    by_author = {row.name: row for row in rows if row.name not in leaky}
    resampled: dict[str, Resampled] = {}
    examples = None
    for row in by_author.values():
        tests = [run.test for run in read_scores(row.folder).values()]
        own = set(zip(tests[0]["pair"], tests[0]["author"], strict=True))
        if own != (examples := examples or own):
            raise TropelineError(f"{row.folder} was tested on other pairs than the rows before it. Retrain.")
        draws = bootstrap.draws(tests[0]["author"].nunique(), seed)
        by_seed = [{"accuracy": resampled_accuracy(test, draws)} for test in tests]
        resampled[row.name] = mean_over_seeds(row, by_seed, seed)

    twins = {name: name.removesuffix("_paper_split") for name in leaky}
    return {
        "rows": {row.name: row.summary() for row in rows},
        **compare(resampled, published.ORDER_CLAIMS, best_row(by_author.values(), "accuracy"), bootstrap),
        "leaks": {name: twin if twin in by_author else None for name, twin in twins.items()},
    }
