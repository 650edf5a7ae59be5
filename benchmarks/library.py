"""The Python API once its models are loaded, and the detector beside its encoder passes alone.

python -m benchmarks.library [PROFILE]    after `dvc repro`, with that profile's texts
"""

import sys
from collections.abc import Callable
from functools import partial
from typing import cast

import torch

from benchmarks.measuring import pairs_of_paragraphs, synopses, timed, words
from tropeline import Detector, Orderer, find_characters
from tropeline.characters.builtin.resolver import BuiltinResolver
from tropeline.characters.words import Words
from tropeline.features import Encoder
from tropeline.hardware import on_each_core


def encoder_passes(detector: Detector, texts: list[str]) -> Callable[[], object]:
    """The resolver's encoder and the sentence encoder, on text that is already cleaned and split."""
    resolver, encoder = cast(BuiltinResolver, detector.resolver), cast(Encoder, detector.encoder)
    stories = [found.story for found in find_characters(texts, resolver)]
    tokens, sentences = list(map(Words.of, stories)), [s[span] for s in stories for span in s.sentences]
    read = torch.inference_mode()(lambda story: len(resolver.network.read(story)))
    return lambda: (on_each_core(read, tokens), encoder.encode(sentences))


def main(profile: str = "sample") -> None:
    detector, orderer = Detector.from_pretrained(), Orderer.from_pretrained()
    for count in (1, 60):
        texts = synopses(profile, count)
        alone = timed(encoder_passes(detector, texts))
        whole = timed(partial(list, detector.detect_many(texts)))
        size, ratio = words(texts), whole / alone
        print(
            f"detect, {size:,} words: {whole:.2f} s, {size / whole:,.0f} a second, {ratio:.2f}x its encoders"
        )
    for count in (1, 60):
        seconds = timed(partial(list, orderer.precedes_many(pairs_of_paragraphs(profile, count))))
        print(f"precedes, {count} pairs: {seconds:.2f} s, {count / seconds:.1f} a second")
    for count in (5, 15):
        paragraphs = [first for first, _ in pairs_of_paragraphs(profile, count)]
        print(f"order, {count} paragraphs: {timed(partial(orderer.order, paragraphs)):.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
