"""The formats of a command's results. Each is written a story at a time, so a batch needs no more memory."""

import csv
import io
import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rich.console import RenderableType

from tropeline.commands.printing import rendered
from tropeline.report.stories import page_ends, unread_note

Result = TypeVar("Result")
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


class View(ABC, Generic[Result]):
    most_stories = sys.maxsize
    resumes = True  # as it can if it remembers nothing of earlier stories
    file_mark = ""

    def head(self) -> str:
        return ""

    @abstractmethod
    def story(self, id: str, result: Result) -> str: ...

    def unread(self, message: str) -> str:
        return ""

    def foot(self) -> str:
        return ""


@dataclass
class Terminal(View[Result]):
    show: Callable[[str, Result], RenderableType]
    to_file: bool

    def story(self, id: str, result: Result) -> str:
        return rendered(self.show(id, result), self.to_file)


@dataclass
class JsonLines(View[Result]):
    record: Callable[[Result], dict[str, Any]]

    def story(self, id: str, result: Result) -> str:
        return json.dumps({"id": id, **self.record(result)}) + "\n"


@dataclass
class Csv(View[Result]):
    columns: Sequence[str]  # after `id`
    rows: Callable[[Result], Iterable[dict[str, Any]]]
    file_mark = "\ufeff"  # without which Excel does not take a file for UTF-8

    def head(self) -> str:
        return _csv_line(["id", *self.columns])

    def story(self, id: str, result: Result) -> str:
        """A story with nothing to list has a row too, so that it is seen to have been read."""
        return "".join(
            _csv_line([id, *map(row.get, self.columns)]) for row in list(self.rows(result)) or [{}]
        )


@dataclass
class Page(View[Result]):
    article: Callable[[str, Result], str]
    most_stories = 5000  # or a browser takes too long to open it

    def head(self) -> str:
        return page_ends()[0]

    def story(self, id: str, result: Result) -> str:
        return self.article(id, result)

    def unread(self, message: str) -> str:
        return unread_note(message)

    def foot(self) -> str:
        return page_ends()[1]


def _csv_line(cells: Iterable[Any]) -> str:
    """A text that a spreadsheet would run as a formula gets an apostrophe in front."""
    line = io.StringIO()
    csv.writer(line).writerow(
        f"'{cell}" if isinstance(cell, str) and cell.lstrip(" \n").startswith(FORMULA_SIGNS) else cell
        for cell in cells
    )
    return line.getvalue()
