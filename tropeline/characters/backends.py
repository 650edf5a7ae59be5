"""The coreference back ends, behind one interface."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, Protocol

from tropeline.characters.cast import Cast
from tropeline.core.settings import Settings
from tropeline.text.story import Story

Backend = Literal["builtin", "names", "neuralcoref"]


class Resolver(Protocol):
    def casts(self, stories: Iterable[Story]) -> Iterator[Cast]:
        """A cast for each story, in order. Stories are taken to be clean: see `tropeline.text.cleaning`."""
        ...


@dataclass(frozen=True)
class Coref(Settings):
    backend: Backend = "builtin"
    python: str | None = None  # the Python 3.7 that has neuralcoref

    def __post_init__(self) -> None:
        if self.backend == "neuralcoref" and not self.python:
            raise ValueError("the neuralcoref back end needs `python`, the path of a Python 3.7 that has it")


def load_resolver(settings: Coref) -> Resolver:
    """Imports only the back end asked for: two of them need no torch."""
    if settings.backend == "names":
        from tropeline.characters.names import NameResolver

        return NameResolver()
    if settings.backend == "neuralcoref":
        from tropeline.characters.neuralcoref.resolver import NeuralcorefResolver

        return NeuralcorefResolver(str(settings.python))
    from tropeline.characters.builtin.resolver import BuiltinResolver

    return BuiltinResolver.from_pretrained()
