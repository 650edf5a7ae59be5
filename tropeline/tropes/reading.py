"""A story as the models are given it, whole or in parts."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tropeline.characters.found import Found


class Reading(NamedTuple):
    found: Found
    sentences: np.ndarray  # a row a sentence, if the model has an encoder

    def parts(self, most_words: int) -> Iterator["Reading"]:
        """Parts of about one length. No sentence is cut, so a part may pass `most_words` by its first."""
        story = self.found.story
        ends = np.cumsum([len(story[span].split()) for span in story.sentences])
        count = -(-ends[-1] // most_words)
        cuts = ends.searchsorted(np.arange(count + 1) * ends[-1] / count, "right")
        return (self._part(range(*two)) for two in pairwise(np.unique([0, *cuts]).tolist()))

    def _part(self, rows: range) -> "Reading":
        found = self.found
        edges = {two: [n - rows.start for n in where if n in rows] for two, where in found.edges.items()}
        present = sorted({at for two, where in edges.items() if where for at in two})
        place = {at: number for number, at in enumerate(present)}
        part = replace(
            found,
            cast=[found.cast[at] for at in present],
            sentences=found.sentences[rows.start : rows.stop],
            edges={(place[one], place[other]): where for (one, other), where in edges.items() if where},
            story=found.story.only(rows),
        )
        return Reading(part, self.sentences[rows])
