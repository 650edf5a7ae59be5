"""The human study of the trope paper's section 7: what is asked, and how answers are scored."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tropeline.core.errors import TropelineError
from tropeline.core.tables import read_table
from tropeline.evaluation.decisions import best_threshold, decide, read_scored
from tropeline.tropes.labels import Labels

# The answers that count as a yes, in each of Table 6's readings.
READINGS = {"fact only": ("match",), "fact + commonsense": ("match", "similar")}


class Item(NamedTuple):
    film: str
    trope: str


@dataclass(frozen=True)
class Study:
    """A corpus, as the study sees it."""

    labels: Labels
    synopses: Mapping[str, str]

    @classmethod
    def read(cls, corpus: Path) -> "Study":
        _check_folder(corpus, "clean_tropes", ["films.parquet", "tropes.parquet", "stories.parquet"])
        stories = read_table(corpus / "stories.parquet", ["id", "text"])
        return cls(Labels.read(corpus), dict(zip(stories["id"], stories["text"], strict=True)))

    def draw(self, films: int, candidates: int, seed: int) -> list[Item]:
        """Test films, each with tropes that it has and tropes that it lacks, in alphabetical order.

        From one to half of the candidates are true, so that their number is no clue.
        """
        rng, test = np.random.default_rng(seed), self.labels.of("test")
        mixed = test[test.any(axis=1) & ~test.all(axis=1)]
        if mixed.empty:
            raise TropelineError("No test film has some tropes and lacks others. Use a larger corpus.")
        items = []
        for film, has in mixed.iloc[rng.permutation(len(mixed))[:films]].iterrows():
            true, false = (rng.permutation(has.index[own].tolist()).tolist() for own in (has, ~has))
            wanted = max(rng.integers(1, candidates // 2, endpoint=True), candidates - len(false))
            chosen = (true[:wanted] + false)[:candidates]
            items += [Item(str(film), trope) for trope in sorted(chosen)]
        return items

    def digest(self, items: Iterable[Item]) -> str:
        """Ties saved answers to the questions and the synopses. It owes nothing to the labels."""
        asked = [[*item, self.synopses.get(item.film)] for item in sorted(items)]
        return hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:16]

    def questions(self, items: Sequence[Item]) -> dict[str, Any]:
        """All that the page is given."""
        candidates: dict[str, list[str]] = {}
        for film, trope in items:
            candidates.setdefault(film, []).append(trope)
        titles, definitions = self.labels.films["title"], self.labels.tropes["definition"].fillna("")
        return {
            "study": self.digest(items),
            "films": [
                {"id": film, "title": titles[film], "synopsis": self.synopses[film], "tropes": tropes}
                for film, tropes in candidates.items()
            ],
            "definitions": {trope: definitions[trope] for _, trope in items},
        }

    def truth(self, items: Sequence[Item]) -> np.ndarray:
        return _look_up(self.labels.table, items)

    def predictions(self, model: Path, items: Sequence[Item]) -> np.ndarray:
        """Those of the model's first seed, at the threshold that is best on validation."""
        _check_folder(model, "train_tropes", ["config.json", "scores.parquet"])
        self.labels.check_scores(model)
        run, test = next(iter(read_scored(model).values())), self.labels.of("test")
        predicted = decide(run.test.scores, best_threshold(run.validation))
        return _look_up(pd.DataFrame(predicted, test.index, test.columns), items)


def score_answers(truth: np.ndarray, answers: Sequence[Sequence[str]]) -> dict[str, dict[str, float]]:
    """For each reading, over all the answers together. `answers` is people x items."""
    return {name: score_verdicts(truth, np.isin(answers, yes)) for name, yes in READINGS.items()}


def score_verdicts(truth: np.ndarray, said_yes: np.ndarray) -> dict[str, float]:
    """In percent. Precision is 0 for someone who never says yes."""
    truth = np.broadcast_to(truth, said_yes.shape)
    hits, guesses, present = (int(count.sum()) for count in (truth & said_yes, said_yes, truth))
    ratios = {"precision": (hits, guesses), "recall": (hits, present), "f1": (2 * hits, guesses + present)}
    return {name: round(100 * part / max(whole, 1), 2) for name, (part, whole) in ratios.items()}


def _look_up(table: pd.DataFrame, items: Sequence[Item]) -> np.ndarray:
    return np.array([table.at[item] for item in items])


def _check_folder(folder: Path, stage: str, names: Sequence[str]) -> None:
    for name in names:
        if not (folder / name).is_file():
            raise TropelineError(f"{folder} has no {name}. Name a folder that the {stage} stage wrote.")
