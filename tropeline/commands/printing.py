"""How commands show their results."""

from enum import StrEnum

from rich.console import Console, RenderableType


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


def show(result: RenderableType) -> None:
    """Users' text is never markup, and what the terminal cannot encode becomes `?`."""
    console = Console(highlight=False, markup=False, emoji=False)
    with console.capture() as shown:
        console.print(result)
    print(shown.get().encode(console.encoding, "replace").decode(console.encoding), end="")
