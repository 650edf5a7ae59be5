"""The `tropeline` command."""

import sys

import typer

from tropeline.commands.characters import characters
from tropeline.commands.detect import detect
from tropeline.commands.init import init
from tropeline.commands.order import order
from tropeline.commands.study import study
from tropeline.core.errors import TropelineError

app = typer.Typer(help="Tropeline reads stories.", no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(detect)
app.command()(characters)
app.command()(order)
app.command()(init)
app.add_typer(study, name="study")


def main() -> None:
    try:
        app()
    except (TropelineError, OSError) as error:
        sys.exit(f"Error: {error}")
