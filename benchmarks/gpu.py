"""Encoding and training on a GPU. Networks are random and of full size: nothing is downloaded.

python -m benchmarks.gpu
"""

import csv
import re
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from transformers import BertConfig, BertModel, BertTokenizer

from benchmarks.measuring import timed
from tropeline.features.encoder import Encoder
from tropeline.features.pretrained import Pretrained
from tropeline.hardware import best_device, describe_hardware, half_precision
from tropeline.order.tuning import JoinTuning, tune
from tropeline.training.loop import Training, fit
from tropeline.training.sampling import cut
from tropeline.tropes.batches import Film
from tropeline.tropes.fitting import weighted_cross_entropy
from tropeline.tropes.models import mulcom

SHAPES = {
    "BERT-base": {},
    "MiniLM-L6": {"hidden_size": 384, "num_hidden_layers": 6, "intermediate_size": 1536},
}
SENTENCES = (40, 20_000)
ROUNDS = 3
FILMS = 4051  # as in TiMoS's training split


def random_encoder(folder: Path, texts: list[str], shape: dict[str, Any]) -> str:
    words = sorted({*re.findall(r"\w+|\S", " ".join(texts).lower())})
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    BertTokenizer(vocab={word: number for number, word in enumerate(vocabulary)}).save_pretrained(folder)
    BertModel(BertConfig(**shape)).save_pretrained(folder)
    return str(folder)


def encoding(name: str, folder: str, corpus: list[str]) -> None:
    ours, plain = Encoder.from_pretrained(folder), SentenceTransformer(folder)
    halved = SentenceTransformer(folder).to(half_precision(best_device()))
    contenders: dict[str, Callable[[list[str]], np.ndarray]] = {
        "Tropeline": ours.encode,
        "sentence-transformers, defaults": plain.encode,
        "the same, 16 bits, batches of 512": partial(halved.encode, batch_size=512),
    }
    for size in SENTENCES:
        sentences = [f"{number} {text}" for number, text in enumerate(islice(cycle(corpus), size))]
        tokens, exact = sum(len(ids) + 2 for ids in ours.tokenizer.ids(sentences)), plain.encode(sentences)
        for contender, encode in contenders.items():
            cosine = torch.cosine_similarity(torch.tensor(encode(sentences)), torch.tensor(exact)).mean()
            seconds = min(timed(partial(encode, sentences)) for _ in range(ROUNDS))
            print(
                f"{name}, {size:6,} sentences, {contender:34}{tokens / seconds:10,.0f} tokens/s  {cosine:.4f}"
            )


class Epochs(list[float]):
    """Stands in for validation, and notes when each epoch ends."""

    def __call__(self, *_: object) -> float:
        self.append(time.perf_counter())
        return 0

    @property
    def seconds(self) -> float:
        return float(min(np.diff(self)))


def tuning(folder: str, corpus: list[str]) -> None:
    paragraphs = [" ".join(corpus[start : start + 16]) for start in range(len(corpus) - 16)]
    pairs, epochs = list(islice(cycle(pairwise(paragraphs)), 2048)), Epochs()
    settings = JoinTuning(None, True, 0.1, Training(3, 32, 2e-5, 3), 0)
    tune(Pretrained(folder), {}, pairs, settings, max_tokens=256, validate=epochs, seed=0)
    print(f"Fine-tuning BERT-base on 256 tokens: {2 * 256 * len(pairs) / epochs.seconds:,.0f} tokens/s")


def mulcom_epoch() -> None:
    rng, training = np.random.default_rng(0), Training(3, 16, 0.002, 3)
    vectors, labels = rng.normal(size=(200, 768)).astype(np.float16), rng.random((FILMS, 95)) < 0.08
    films = [
        Film(
            rng.choice(30_000, 400),
            np.ones(400, int),
            vectors[: rng.integers(20, 100)],
            vectors[:13],
            vectors[:35],
            rng.integers(13, size=(35, 2)),
        )
        for _ in range(FILMS)
    ]
    config = mulcom.Config(["word", "sentence", "relation"], 128, 3, 4, 0.2, 0.3, 0.05, 2, training)
    network, epochs = mulcom.MulCom(95, torch.randn(30_000, 300), 768, config).to(best_device()), Epochs()
    fit(
        network,
        training,
        batches=lambda rng: cut(rng.permutation(FILMS), training.batch_size),
        loss=lambda rows: weighted_cross_entropy(network([films[row] for row in rows]), labels[rows], 2),
        validate=epochs,
        seed=0,
    )
    print(f"A MulCom epoch on {FILMS:,} films: {epochs.seconds:.1f} s")


def main() -> None:
    with Path("inputs/sample/synopses.csv").open(encoding="utf-8") as file:
        texts = [row["plot_synopsis"] for row in csv.DictReader(file)]
    corpus = [sentence for text in texts for sentence in re.split(r"(?<=\.) ", text)]
    print(describe_hardware())
    with TemporaryDirectory() as root:
        folders = {name: random_encoder(Path(root, name), texts, shape) for name, shape in SHAPES.items()}
        for name, folder in folders.items():
            encoding(name, folder, corpus)
        tuning(folders["BERT-base"], corpus)
    mulcom_epoch()


if __name__ == "__main__":
    main()
