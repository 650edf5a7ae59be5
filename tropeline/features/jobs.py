"""Encoding as jobs for workers. Their results are in half precision, as the store keeps them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from safetensors.numpy import load, save

from tropeline.features.encoder import Encoder
from tropeline.features.pretrained import Pretrained
from tropeline.features.store import Vectors, halved
from tropeline.hardware import best_device, describe_arithmetic
from tropeline.work.job import Item, Job


@dataclass(frozen=True)
class Encoding(Job[Item, Vectors]):
    encoder: Pretrained

    def parse(self, content: bytes) -> Vectors:
        return load(content)["vectors"]

    def version(self) -> str:
        return f"{self.encoder.version()} {describe_arithmetic()}"

    def fills_the_machine(self) -> bool:
        return True

    def characters_at_once(self) -> int:
        return super().characters_at_once() * (10 if best_device().type == "cuda" else 1)


@dataclass(frozen=True)
class EncodeTexts(Encoding[list[str]]):
    """A document is a list of texts, and gets a row for each."""

    def load(self) -> Callable[[Sequence[list[str]]], Iterable[bytes]]:
        encoder = Encoder(*self.encoder.load())
        return lambda documents: _shared_out(
            encoder.encode(text for texts in documents for text in texts), [len(texts) for texts in documents]
        )


@dataclass(frozen=True)
class EncodePairs(Encoding[tuple[str, str]]):
    max_tokens: int

    def load(self) -> Callable[[Sequence[tuple[str, str]]], Iterable[bytes]]:
        encoder = Encoder(*self.encoder.load())
        return lambda pairs: _shared_out(encoder.encode_pairs(pairs, self.max_tokens), [1] * len(pairs))


def _shared_out(vectors: Vectors, counts: Sequence[int]) -> Iterable[bytes]:
    return (save({"vectors": rows}) for rows in np.split(halved(vectors), np.cumsum(counts)[:-1]))
