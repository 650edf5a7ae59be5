"""What a worker does to each document."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Job(ABC, Generic[Item, Result]):
    """A job is a frozen dataclass of its settings. An item's result must not depend on the items beside it.

    The `repr` of the job and of the item go into the result's key in the cache.
    """

    @abstractmethod
    def load(self) -> Callable[[Sequence[Item]], Iterable[bytes]]:
        """The function that does the work. It is made once in each process, so it may hold a network."""

    @abstractmethod
    def parse(self, content: bytes) -> Result:
        """A result, from the bytes that the function gave for it."""

    def version(self) -> str:
        """What the results depend on, besides the settings and the code."""
        return ""

    def fills_the_machine(self) -> bool:
        """Whether one process keeps every core, or the GPU, busy."""
        return False

    def characters_at_once(self) -> int:
        """How much a worker is handed, and so how much a killed one loses: about 35,000 words."""
        return 200_000


def as_json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
