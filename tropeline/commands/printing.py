"""Results for a person at a terminal."""

import re

from rich.console import Console, RenderableType
from rich.text import Text

CONTROL_CODES = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
FILE_WIDTH = 120


def printable(text: str) -> str:
    """On one line, and without the codes that would command a terminal."""
    return " ".join(CONTROL_CODES.sub("", text).split())


def rendered(result: RenderableType, to_file: bool = False) -> str:
    """Users' text is never markup, and only a terminal's prose is wrapped."""
    console = Console(highlight=False, markup=False, emoji=False)
    if to_file or not console.is_terminal:
        console = Console(highlight=False, markup=False, emoji=False, force_terminal=False, width=FILE_WIDTH)
    with console.capture() as shown:
        console.print(result, soft_wrap=isinstance(result, str | Text) and not console.is_terminal)
    return shown.get()


def show(result: RenderableType) -> None:
    """What the terminal cannot encode becomes `?`."""
    encoding = Console().encoding
    print(rendered(result).encode(encoding, "replace").decode(encoding), end="")
