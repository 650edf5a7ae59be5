"""Vectors for sentences, characters, words and pairs of paragraphs, and how they are stored."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tropeline.features.encoder import Encoder

__all__ = ["Encoder"]


def __getattr__(name: str) -> Any:
    """Imports the encoder on first use: reading stored vectors should not load transformers."""
    if name == "Encoder":
        return importlib.import_module("tropeline.features.encoder").Encoder
    raise AttributeError(name)
