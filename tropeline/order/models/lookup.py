"""A table of the training pairs. It understands nothing, so what it scores above 50% has leaked."""

import hashlib
import json
from dataclasses import dataclass

import numpy as np

from tropeline.core.settings import Settings
from tropeline.order.dataset import Pairs
from tropeline.training.model import Trained


@dataclass(frozen=True)
class Config(Settings):
    pass


def train(training: Pairs, validation: Pairs, config: Config, seed: int) -> Trained[Pairs]:
    def digests(pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
        """Of each row, and of its mirror image."""
        both = [(_digest(seed, *texts), _digest(seed, *reversed(texts))) for texts in pairs.texts]
        as_given, mirrored = np.array(both, dtype=np.int64).T
        return as_given, mirrored

    in_order = np.unique(np.where(training.labels, *digests(training)))

    def predict(pairs: Pairs) -> np.ndarray:
        as_given, mirrored = digests(pairs)
        coins = as_given % 2
        verdicts = np.select([np.isin(as_given, in_order), np.isin(mirrored, in_order)], [1, 0], coins)
        return verdicts.astype(np.float32)

    return Trained(predict, weights={"in_order": in_order})


def _digest(seed: int, *texts: str) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps([seed, *texts]).encode()).digest()[:8], signed=True)
