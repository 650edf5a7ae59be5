"""Each trope in words: a meaning for people to read, and example sentences for a model to match."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tropeline.core.errors import TropelineError
from tropeline.core.files import decode


class Entry(NamedTuple):
    name: str
    category: str = ""
    meaning: str = ""
    examples: Sequence[str] = ()

    @property
    def sentences(self) -> list[str]:
        return [self.meaning or self.name, *self.examples]


def read_glossary(path: Path, tropes: Iterable[Mapping[Any, Any]]) -> list[Entry]:
    """An entry for each row of a table of tropes. One that the file lacks keeps its own definition."""
    try:
        written = tomllib.loads(decode(path.read_bytes(), str(path)))
    except tomllib.TOMLDecodeError as error:
        raise TropelineError(f"{path} is not TOML: {error}.") from None
    entries = {_letters(name): _checked(entry, f"{path}: [{name}]") for name, entry in written.items()}
    return [
        Entry(row["name"], row["category"], row["definition"])._replace(
            **entries.get(_letters(row["name"]), {})
        )
        for row in tropes
    ]


def _checked(entry: Any, place: str) -> dict[str, Any]:
    if isinstance(entry, dict) and entry.keys() <= {"meaning", "examples", "category"}:
        examples = entry.get("examples", [])
        others = [value for key, value in entry.items() if key != "examples"]
        if isinstance(examples, list) and all(isinstance(text, str) for text in examples + others):
            return entry
    raise TropelineError(f"{place} may hold a `meaning`, a `category` and a list of `examples`, all as text.")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())) or name
