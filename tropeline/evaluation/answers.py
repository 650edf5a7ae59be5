"""Reads the answers that the study's page saves."""

import json
from collections.abc import Sequence
from pathlib import Path

from tropeline.core.errors import TropelineError
from tropeline.core.files import decode
from tropeline.evaluation.study import Item, Study

CHOICES = ("match", "similar", "none")


def read_answers(paths: Sequence[Path], study: Study) -> tuple[list[Item], list[list[str]]]:
    """The items that all the files answer, and each file's answers to them."""
    sheets: dict[Path, dict[Item, str]] = {}
    for path in paths:
        if any(map(path.samefile, sheets)):
            raise TropelineError(f"{path} is named twice, and would count as two people. Name it once.")
        sheets[path] = _read(path, study)
        if sheets[path].keys() != sheets[paths[0]].keys():
            raise TropelineError(f"{path} and {paths[0]} answer different pages. Score them separately.")
    items = sorted(sheets[paths[0]])
    return items, [[sheet[item] for item in items] for sheet in sheets.values()]


def _read(path: Path, study: Study) -> dict[Item, str]:
    text, fix = decode(path.read_bytes(), str(path)), "Name a file that the page's Save button wrote."
    try:
        saved = json.loads(text)
        digest, entries = saved["study"], saved["answers"]
        given = [(Item(str(entry["film"]), str(entry["trope"])), entry.get("answer")) for entry in entries]
    except json.JSONDecodeError as error:
        raise TropelineError(f"{path} is not JSON (line {error.lineno}: {error.msg}). {fix}") from None
    except (KeyError, TypeError):
        raise TropelineError(f"{path} does not hold the study's answers. {fix}") from None

    items, test = [item for item, _ in given], study.labels.of("test")
    known = all(film in test.index and trope in test.columns for film, trope in items)
    if not (items and known and digest == study.digest(items)):
        raise TropelineError(
            f"{path} does not match this corpus: its page was made from another, or its items were edited. "
            "Give --corpus the folder that the page was made from."
        )
    if blank := [item for item, answer in given if answer in (None, "")]:
        raise TropelineError(
            f"{path} leaves {len(blank)} of {len(items)} items unanswered, the first {_name(blank[0])}. "
            "Finish them on the page, and save again."
        )
    for item, answer in given:
        if answer not in CHOICES:
            raise TropelineError(f"{path} answers {answer!r} to {_name(item)}. Use {', '.join(CHOICES)}.")
    return dict(given)


def _name(item: Item) -> str:
    return f"{item.trope!r} in {item.film!r}"
