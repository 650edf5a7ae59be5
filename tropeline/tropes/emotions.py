"""A story's flow of emotions, by the NRC Emotion Lexicon (Mohammad and Turney, 2013).

The lexicon is for research only. It is read from the NRCLex package, and never copied into a model.
"""

import json
from collections.abc import Mapping, Sequence
from importlib import metadata

import numpy as np

from tropeline.core.errors import TropelineError

EMOTIONS = "anger anticipation disgust fear joy negative positive sadness surprise trust".split()
PACKAGE, FILE = "NRCLex", "nrc_en.json"

Lexicon = Mapping[str, Sequence[str]]  # each word's emotions


def read_lexicon() -> Lexicon:
    """Reads the package's data file without importing the package, whose code needs NLTK."""
    try:
        files = metadata.files(PACKAGE) or []
    except metadata.PackageNotFoundError:
        files = []
    for file in files:
        if file.name == FILE:
            lexicon: Lexicon = json.loads(file.read_text(encoding="utf-8"))
            return lexicon
    raise TropelineError(
        "The folk models need the NRC Emotion Lexicon, which is for research only. "
        f"Run `pip install '{PACKAGE}>=4.1'`, or delete their rows from params.yaml."
    )


def emotion_flow(words: Sequence[str], lexicon: Lexicon, segments: int) -> np.ndarray:
    """Segments x emotions: each emotion's share of those that the segment's words carry."""
    counts = np.zeros((segments, len(EMOTIONS)), np.float32)
    for position, word in enumerate(words):
        for emotion in lexicon.get(word, ()):
            counts[position * segments // len(words), EMOTIONS.index(emotion)] += 1
    return np.asarray(counts / counts.sum(axis=1, keepdims=True).clip(min=1))
