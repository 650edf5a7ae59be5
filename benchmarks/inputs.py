"""From raw synopses to MulCom's inputs with BERT-base, beside the trope paper's recipe.

python -m benchmarks.inputs [PROFILE]

The recipe is neuralcoref, counted at the speed that its users report, and then fp32 in text order. Loading
and Word2Vec are the same for both, and are left out.
"""

import resource
import sys
from functools import partial

import torch
from transformers import AutoTokenizer

from benchmarks.measuring import synopses, timed, words
from tropeline.characters.backends import Coref, load_resolver
from tropeline.characters.finding import find_characters
from tropeline.features import Encoder
from tropeline.features.edges import edge_vectors
from tropeline.features.pretrained import Pretrained
from tropeline.hardware import describe_hardware
from tropeline.text.cleaning import clean
from tropeline.text.sentences import split_sentences

BERT = "google-bert/bert-base-uncased"
NEURALCOREF_WORDS_A_SECOND = 1100
SIZES = (1, 8)


def main(profile: str = "sample") -> None:
    resolver, encoder = load_resolver(Coref()), Encoder.from_pretrained(BERT)
    network, tokenizer = Pretrained(BERT).load()[0], AutoTokenizer.from_pretrained(BERT)

    def ours(texts: list[str]) -> None:
        for text, found in zip(texts, find_characters(texts, resolver), strict=True):
            edge_vectors(found.edges, encoder.encode(text[start:end] for start, end in found.sentences))
            encoder.encode(character.name for character in found.cast)

    @torch.no_grad()
    def in_text_order(texts: list[str]) -> None:
        for text in (clean(text).text for text in texts):
            sentences = [text[start:end] for start, end in split_sentences(text)]
            for start in range(0, len(sentences), 32):
                batch = sentences[start : start + 32]
                network(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt"))

    warm_up, *corpus = synopses(profile, 1 + sum(SIZES))
    ours([warm_up])
    in_text_order([warm_up[:200]])
    print(f"\nRaw synopses to MulCom's inputs, in words a second; {describe_hardware()}")
    for size in SIZES:
        texts, corpus = corpus[:size], corpus[size:]
        count, seconds = words(texts), timed(partial(ours, texts))
        recipe = count / NEURALCOREF_WORDS_A_SECOND + timed(partial(in_text_order, texts))
        speeds = f"Tropeline {count / seconds:,.0f}, the paper's recipe {count / recipe:,.0f}"
        print(f"{count:7,} words: {speeds}: {recipe / seconds:.1f}x")
    print(f"Peak memory of both: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} GB")


if __name__ == "__main__":
    main(*sys.argv[1:])
