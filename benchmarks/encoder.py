"""Encoding speed and fidelity, beside plain PyTorch in fp32 with batches of 32 sorted by length.

python benchmarks/encoder.py [PROFILE]    on sentences that the profile's `clean_tropes` stage wrote
"""

import random
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel

from tropeline.features import Encoder
from tropeline.hardware import describe_hardware
from tropeline.text.tables import read_stories

SIZES = {"sentence-transformers/all-MiniLM-L6-v2": (40, 3000), "google-bert/bert-base-uncased": (40, 600)}


@torch.no_grad()
def sorted_fp32(network: Any, tokenizer: Any, sentences: list[str]) -> np.ndarray:
    vectors = np.empty((len(sentences), network.config.hidden_size))
    order = np.argsort([len(sentence) for sentence in sentences])
    for start in range(0, len(order), 32):
        rows = order[start : start + 32]
        inputs = tokenizer([sentences[row] for row in rows], padding=True, return_tensors="pt")
        mask = inputs.to(network.device)["attention_mask"].unsqueeze(2)
        vectors[rows] = ((network(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1)).cpu()
    return vectors


def timed(encode: Callable[[list[str]], np.ndarray], sentences: list[str]) -> tuple[float, np.ndarray]:
    """The seconds taken, and the vectors at unit length."""
    started = time.perf_counter()
    vectors = encode(sentences)
    return time.perf_counter() - started, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def main(profile: str = "sample") -> None:
    stories = read_stories(Path("data", profile, "clean_tropes")).values()
    corpus = [story[span] for story in stories for span in story.sentences]
    random.Random(0).shuffle(corpus)
    print(f"{describe_hardware()}\nencoder, sentences: tokens a second, ours against fp32; mean cosine")
    for name, sizes in SIZES.items():
        encoder = Encoder.from_pretrained(name)
        plain = partial(sorted_fp32, AutoModel.from_pretrained(name).to(encoder.device), encoder.tokenizer)
        for encode in (encoder.encode, plain):
            encode(corpus[-40:])  # warm up
        for size in sizes:
            sentences = corpus[:size]
            tokens = sum(len(ids) + 2 for ids in encoder.tokenize(sentences))
            (ours, found), (theirs, expected) = timed(encoder.encode, sentences), timed(plain, sentences)
            print(
                f"{name}, {len(sentences)}: {tokens / ours:,.0f} against {tokens / theirs:,.0f}, "
                f"{theirs / ours:.1f}x; {(found * expected).sum(axis=1).mean():.5f}"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
