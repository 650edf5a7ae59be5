"""Settings are plain dataclasses, kept beside the code that they steer.

The pipeline checks them with pydantic, which this module does not import: networks run without it.
"""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar


class Settings:
    """Base of every settings dataclass: a name that the class does not declare is refused."""

    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid", "allow_inf_nan": False}


class Limits:
    """Constraints for `Annotated`, by pydantic's names: `ge`, `gt`, `le`, `lt`, `min_length`, `strict`."""

    def __init__(self, **limits: float) -> None:
        self.limits = limits

    def __get_pydantic_core_schema__(self, source: type, handler: Callable[[type], Any]) -> dict[str, Any]:
        return {**handler(source), **self.limits}


Count = Annotated[int, Limits(ge=1, strict=True)]
Positive = Annotated[float, Limits(gt=0)]
NonNegative = Annotated[float, Limits(ge=0)]
Share = Annotated[float, Limits(ge=0, le=1)]
Dropout = Annotated[float, Limits(ge=0, lt=1)]
Seed = Annotated[int, Limits(ge=0, lt=2**32, strict=True)]
