"""Finding paragraphs that stand twice in a corpus, though editions differ in spelling and punctuation."""

import re
import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RUN = 6  # words
WORD = re.compile(r"\w+")
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Repeats(NamedTuple):
    share: NDArray[np.float64]  # for each text, how many of its runs stand in an earlier text
    source: NDArray[np.intp]  # one of those earlier texts, or the text itself


def find_repeats(texts: Iterable[str]) -> Repeats:
    hashes = [run_hashes(text) for text in texts]
    sizes = np.array([len(runs) for runs in hashes], dtype=np.intp)
    runs = np.concatenate([np.empty(0, np.uint64), *hashes])
    del hashes
    # A stable sort brings equal runs together, with the one from the earliest text in front.
    order = np.argsort(runs, kind="stable")
    owner = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)[order]
    del order
    runs.sort()
    again = 1 + np.flatnonzero(runs[1:] == runs[:-1])
    earliest = owner[np.searchsorted(runs, runs[again])]
    elsewhere = earliest < owner[again]
    copy, earliest = owner[again][elsewhere], earliest[elsewhere]
    # The median source is the original even where a few runs are stock phrases from other books.
    counts = np.bincount(copy, minlength=len(sizes))
    middles = (np.cumsum(counts) - 1 - counts // 2)[counts > 0]
    source = np.arange(len(sizes))
    source[counts > 0] = earliest[np.lexsort((earliest, copy))][middles]
    return Repeats(counts / sizes, source)


def run_hashes(text: str) -> NDArray[np.uint64]:
    """A hash of each run of words, blind to case and punctuation. A shorter text is one run."""
    words = [word.encode() for word in WORD.findall(text.lower())]
    codes = np.fromiter(map(zlib.crc32, words + [b""] * (RUN - len(words))), np.uint64)
    hashes = np.zeros(len(codes) - RUN + 1, np.uint64)
    for offset in range(RUN):
        hashes = hashes * MULTIPLIER + codes[offset : offset + len(hashes)]
    return hashes
