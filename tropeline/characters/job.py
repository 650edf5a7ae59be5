"""Coreference as a job for workers."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tropeline.characters.backends import Coref, load_resolver
from tropeline.characters.cast import Cast, Character
from tropeline.text.story import Span, Story
from tropeline.work.job import Job, as_json


@dataclass(frozen=True)
class FindCasts(Job[Story, Cast]):
    settings: Coref

    def load(self) -> Callable[[Sequence[Story]], Iterable[bytes]]:
        if self.settings.backend == "builtin":
            import torch

            torch.set_num_threads(1)  # half the work is Python's, so a core does best with stories of its own
        resolver = load_resolver(self.settings)
        return lambda stories: (
            as_json([(one.name, one.mentions) for one in cast]) for cast in resolver.casts(stories)
        )

    def parse(self, content: bytes) -> Cast:
        return [Character(name, [Span(*span) for span in spans]) for name, spans in json.loads(content)]

    def version(self) -> str:
        if self.settings.backend != "builtin":
            return ""
        from tropeline.hardware import describe_arithmetic

        return describe_arithmetic()

    def characters_at_once(self) -> int:
        """neuralcoref can be a hundred times as slow."""
        return super().characters_at_once() // (10 if self.settings.backend == "neuralcoref" else 1)

    def fills_the_machine(self) -> bool:
        return self.version().startswith("cuda")
