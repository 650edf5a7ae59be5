"""Encoding speed, fidelity and memory, beside sentence-transformers and the runtimes behind its back ends.

python -m benchmarks.encoder [PROFILE]    on the last sentences that the profile's `clean_tropes` wrote

Each contender has a process of its own. They take turns, and each one's best round counts.
"""

import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from benchmarks import rivals
from benchmarks.measuring import timed
from tropeline.features.pretrained import Pretrained
from tropeline.hardware import describe_hardware
from tropeline.text.tables import read_stories

SIZES = {"sentence-transformers/all-MiniLM-L6-v2": (40, 1500), "google-bert/bert-base-uncased": (40, 250)}
ROUNDS = 3
loaded: list[rivals.Encode] = []  # in a contender's process


def load(contender: str, name: str, onnx: Path, calibration: list[str]) -> None:
    loaded.append(rivals.CONTENDERS[contender](name, onnx, calibration))
    loaded[0](calibration[:40])  # warm up


def turn(sentences: list[str]) -> tuple[float, np.ndarray, float]:
    """The seconds taken, the vectors at unit length, and the process's peak memory in GB."""
    started = time.perf_counter()
    vectors = loaded[0](sentences)
    seconds, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return seconds, vectors / np.linalg.norm(vectors, axis=1, keepdims=True), peak


def matrix_peak() -> float:
    """Operations a second of a large int8 product on all cores."""
    import torch

    a = torch.randint(-99, 99, (2048, 2048), dtype=torch.int8)
    return 2 * 2048**3 / min(timed(lambda: torch._int_mm(a, a.T)) for _ in range(200))


def compare(name: str, corpus: list[str], folder: Path) -> None:
    calibration = corpus[-128:]
    with ExitStack() as stack:
        processes = {
            contender: stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
            for contender in ("export", *rivals.CONTENDERS)
        }
        onnx = processes.pop("export").submit(rivals.export, name, folder).result()
        for contender, process in processes.items():
            process.submit(load, contender, name, onnx, calibration).result()
        network, tokenizer = Pretrained(name).load()
        operations = 2 * sum(weight.numel() for weight in network.encoder.parameters())

        for size in SIZES[name]:
            sentences = corpus[:size]
            tokens = sum(len(ids) + 2 for ids in tokenizer.ids(sentences))
            rounds = [
                {c: p.submit(turn, sentences).result() for c, p in processes.items()} for _ in range(ROUNDS)
            ]
            best = {contender: min(turns[contender][0] for turns in rounds) for contender in processes}
            share = operations * tokens / best[rivals.OURS] / matrix_peak()
            print(f"\n{name}, {len(sentences)} sentences: {share:.0%} of the int8 matrix peak")
            print(f"{'':34} tokens/s  we are  cosine  GB")
            for contender, (_, vectors, peak) in rounds[-1].items():
                cosine = (vectors * rounds[-1][rivals.EXACT][1]).sum(axis=1).mean()
                ratio = best[contender] / best[rivals.OURS]
                print(
                    f"{contender:34} {tokens / best[contender]:8,.0f} {ratio:6.1f}x  {cosine:.4f}  {peak:.1f}"
                )


def main(profile: str = "sample") -> None:
    stories = [story for _, story in read_stories(Path("data", profile, "clean_tropes"))][-300:]
    corpus = [story[span] for story in stories for span in story.sentences]
    random.Random(0).shuffle(corpus)
    print(f"{describe_hardware()}; int8 matrix peak {matrix_peak() / 1e9:,.0f} GOPS")
    for name in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            compare(name, corpus, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
