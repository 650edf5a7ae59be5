"""Tropeline reads stories: their tropes, their characters and the order of their paragraphs."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tropeline.characters.backends import Coref
    from tropeline.characters.finding import find_characters
    from tropeline.core.errors import TropelineError
    from tropeline.order.orderer import Orderer
    from tropeline.tropes.detector import Detector

__all__ = ["Coref", "Detector", "Orderer", "TropelineError", "find_characters"]
_HOMES = {
    "Coref": "tropeline.characters.backends",
    "Detector": "tropeline.tropes.detector",
    "Orderer": "tropeline.order.orderer",
    "TropelineError": "tropeline.core.errors",
    "find_characters": "tropeline.characters.finding",
}


def __getattr__(name: str) -> Any:
    """Imports on first use: `tropeline --help` and most stages should not wait for torch."""
    if name in _HOMES:
        return getattr(importlib.import_module(_HOMES[name]), name)
    raise AttributeError(f"module 'tropeline' has no attribute {name!r}")
