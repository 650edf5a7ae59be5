"""Fills the templates. Every value is escaped, and a name that a template misspells is an error."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values) + "\n"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=number, zip=zip)
    return environment


def number(value: float | None, style: str = ",.2f") -> str:
    """With a true minus sign, and a dash for no value."""
    return "–" if value is None else format(value, style).replace("-", "−")
