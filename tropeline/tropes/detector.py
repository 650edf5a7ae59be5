"""Finds tropes in users' stories, with the shipped model or one that the pipeline trained."""

from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from typing import Self

import numpy as np

from tropeline.characters.backends import Coref, Resolver, load_resolver
from tropeline.characters.finding import find_characters
from tropeline.characters.found import Found
from tropeline.core.errors import TropelineError
from tropeline.core.shipped import model_folder
from tropeline.features.encoder import Encoder
from tropeline.features.store import halved
from tropeline.text.checks import checked_stories, not_one_text
from tropeline.text.chunks import in_chunks
from tropeline.training.model import Saved, opening
from tropeline.tropes.answers import (
    TOO_LONG,
    TOO_SHORT,
    Detection,
    Evidence,
    Match,
    Search,
    Trope,
    split_description,
)
from tropeline.tropes.card import Card
from tropeline.tropes.matching import Space, best_match
from tropeline.tropes.reading import Reading
from tropeline.tropes.scorers import SCORERS
from tropeline.tropes.stack import EVIDENCE_A_TROPE, Judged, strongest

PASSAGES_A_SEARCH = 5
MOST_STRETCH = 1.5  # a text is read whole up to this many times the longest in training


class Detector:
    def __init__(self, saved: Saved, resolver: Resolver) -> None:
        self.card, self.resolver, self._weights = (
            Card.from_json(saved.config["card"]),
            resolver,
            saved.weights,
        )
        self.encoder = Encoder.from_pretrained(**saved.run["encoder"]) if "encoder" in saved.run else None
        self._score = SCORERS[saved.run["settings"]["model"]](saved, self.encoder)

    @classmethod
    def from_pretrained(cls, folder: str | PathLike[str] | None = None, coref: Coref | None = None) -> Self:
        """The shipped model, or the folder of a `best`, `mulcom` or `tfidf` row.

        `coref` says who finds the characters: by default the back end that the model was trained with.
        """
        with opening(model_folder("tropes", folder)) as saved:
            if "tropes" not in saved.config or saved.run["settings"]["model"] not in SCORERS:
                raise TropelineError(
                    f"{folder} cannot detect tropes in new text. Name a trope model: {', '.join(SCORERS)}."
                )
            if not coref and saved.run.get("coref") == "neuralcoref":
                raise TropelineError(
                    f"{folder} was trained with neuralcoref. Name a back end to use with it."
                )
            return cls(saved, load_resolver(coref or Coref(saved.run.get("coref", "builtin"))))

    def detect(self, text: str) -> Detection:
        return next(self.detect_many([text]))

    def detect_many(self, texts: Iterable[str]) -> Iterator[Detection]:
        """A stream of any length, in constant memory."""
        for reading in self._read(texts):
            if (words := len(reading.found.story.text.split())) < self.card.min_words:
                yield Detection(reading.found, [], TOO_SHORT)
            elif words > MOST_STRETCH * self.card.max_words:
                yield Detection(reading.found, self._tropes(reading.found, self._in_parts(reading)), TOO_LONG)
            else:
                yield Detection(reading.found, self._tropes(reading.found, self._score(reading)), "")

    def search(self, text: str, tropes: Iterable[str]) -> Search:
        """Looks for tropes that the model was never trained on, each given as "Name: what it means"."""
        return next(self.search_many([text], tropes))

    def search_many(self, texts: Iterable[str], tropes: Iterable[str]) -> Iterator[Search]:
        return self.searcher(tropes)(texts)

    def searcher(self, tropes: Iterable[str]) -> Callable[[Iterable[str]], Iterator[Search]]:
        """`search_many` for these tropes. A model that cannot search says so now."""
        if not (self.encoder and self._weights.keys() >= set(Space._fields)):
            raise TropelineError("Only a `best` model can look for a new trope. Use the shipped one.")
        if not (described := [split_description(trope) for trope in not_one_text(tropes)]):
            raise TypeError('Pass at least one trope, as "Name: what it means".')
        space = Space(*(self._weights[name] for name in Space._fields))
        queries = space.queries(self.encoder.encode([": ".join(parts)]) for parts in described)

        def search(reading: Reading) -> Search:
            if not len(reading.sentences):  # as of a lone wiki heading
                return Search(reading.found, [])
            similarities = space.similarities(reading.sentences, queries)
            passages = _evidence(reading.found, similarities, PASSAGES_A_SEARCH)
            rows = zip(described, best_match(similarities).tolist(), passages, strict=True)
            matches = [Match(*names, score, evidence) for names, score, evidence in rows]
            return Search(reading.found, sorted(matches, key=lambda match: -match.score))

        return lambda texts: map(search, self._read(texts))

    def _in_parts(self, reading: Reading) -> Judged:
        """Scores grow with a text's length, and past the lengths in training they would grow on unchecked."""
        scores, support = zip(*map(self._score, reading.parts(self.card.max_words)), strict=True)
        return Judged(np.max(scores, axis=0), np.concatenate(support))

    def _tropes(self, found: Found, judged: Judged) -> list[Trope]:
        scores = judged.scores.astype(np.float32)  # as the pipeline judged them
        evidence = _evidence(found, judged.support, EVIDENCE_A_TROPE)
        probabilities, predicted = self.card.calibration(scores).tolist(), scores >= self.card.threshold
        return [
            Trope(
                **vars(self.card.tropes[at]),
                probability=probabilities[at],
                predicted=bool(predicted[at]),
                evidence=evidence[at],
            )
            for at in np.argsort(-scores, kind="stable")
        ]

    def _read(self, texts: Iterable[str]) -> Iterator[Reading]:
        for some in in_chunks(checked_stories(texts), len):
            found = list(find_characters(some, self.resolver))
            sentences = [one.story[span] for one in found for span in one.story.sentences]
            vectors = self.encoder.encode(sentences) if self.encoder else np.zeros((len(sentences), 0))
            by_story = np.split(halved(vectors), np.cumsum([len(one.sentences) for one in found])[:-1])
            yield from map(Reading, found, by_story)


def _evidence(found: Found, support: np.ndarray, most: int) -> list[list[Evidence]]:
    """For each column of `support`, the strongest first."""
    names = [[found.cast[at].name for at in there] for there in found.present()]

    def quoted(sentence: int, strength: float) -> Evidence:
        start, end = found.sentences[sentence]
        return Evidence(start, end, found.text[start:end], names[sentence], float(strength))

    return [
        [quoted(row, support[row, at]) for row in rows] for at, rows in enumerate(strongest(support, most))
    ]
