"""Reading a plain-text book into its own paragraphs, with the breaks between them."""

import re
from collections import Counter
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from tropeline.core.errors import TropelineError
from tropeline.core.files import decode
from tropeline.sources.gutenberg.apparatus import mark_apparatus
from tropeline.sources.gutenberg.blocks import Block, split_blocks
from tropeline.sources.gutenberg.markup import plain_layout, plain_lines
from tropeline.sources.gutenberg.wrapping import bodies, is_copyrighted, is_wrapped

LINE = re.compile(r"[^\r\n]+")
# Print puts these in the middle of a sentence.
INSETS = ("illustration", "footnote")
PARAGRAPHS_BESIDE_SMALL_PRINT = 20  # at most, in a header or an appeal for money


@dataclass(frozen=True)
class Book:
    passages: list[list[str]]  # runs of paragraphs with nothing between them: no heading, rule or note
    left_out: Counter[str]  # blocks that are no paragraphs, by kind
    copyrighted: bool

    @property
    def paragraphs(self) -> list[str]:
        return [paragraph for passage in self.passages for paragraph in passage]


def read_book(path: str | PathLike[str]) -> Book:
    """Reads a Project Gutenberg text file of any age and encoding."""
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise TropelineError(f"Cannot read {path}: {error.strerror}.") from None
    return parse_book(content, str(path))


def parse_book(content: bytes, name: str) -> Book:
    text = plain_lines(decode(content, name))
    blocks = book_blocks(text)
    left_out: Counter[str] = Counter(block.kind for block in blocks if block.kind != "prose")
    return Book(passages(blocks), left_out, is_copyrighted(text))


def story_only(text: str) -> str:
    """A raw book with all but its prose blanked out, so that offsets still fit. Other text is unchanged."""
    if not is_wrapped(lines := plain_lines(text)):
        return text
    blocks = [block for block in book_blocks(lines) if block.kind == "prose"]
    if plain_layout(lines) != lines:  # as in HTML, whose lines are not the book's
        return "\n\n".join(block.text for block in blocks)
    prose = {line.strip() for block in blocks for line in block.raw.split("\n")}
    return LINE.sub(
        lambda line: line[0] if plain_lines(line[0]).strip() in prose else " " * len(line[0]), text
    )


def book_blocks(text: str) -> list[Block]:
    """The blocks on the side of the small print with more prose, each with its final kind."""
    readings = []
    for body in bodies(text):
        blocks = split_blocks(plain_layout(body.text))
        mark_apparatus(blocks)
        prose = sum(block.kind == "prose" for block in blocks)
        head_start = PARAGRAPHS_BESIDE_SMALL_PRINT if prose and body.is_expected else 0
        readings.append((prose + head_start, blocks))
    return max(readings, key=lambda reading: reading[0])[1]


def passages(blocks: list[Block]) -> list[list[str]]:
    runs: list[list[str]] = []
    broken = True  # something stands between the last paragraph and this block
    unfinished = False  # the last paragraph stops in mid-sentence
    for block in blocks:
        if block.kind != "prose":
            broken = True
            unfinished &= block.kind in INSETS
            continue
        if unfinished and block.text[0].islower():
            runs[-1][-1] += " " + block.text
        elif broken or block.after_gap:
            runs.append([block.text])
        else:
            runs[-1].append(block.text)
        broken, unfinished = False, block.text[-1].isalpha() or block.text[-1] in ",;"
    return runs
