"""Notes, credits and appendices: blocks that read like prose, and are told from it by where they stand."""

import re
from collections.abc import Iterator
from itertools import accumulate, islice, takewhile

from tropeline.sources.gutenberg.blocks import CREDIT, Block, Kind

WORDS_OF_A_STORY_BEGUN = 300
LONGEST_NOTE = 20  # blocks
LONGEST_CLOSING_NOTE = 5000  # characters
BLOCKS_BETWEEN_ADVERTISEMENTS = 30

# Words that a story may use too, so they count only beside its ends or below a transcriber's heading.
EDITING = re.compile(
    r"^\W*(?:(?:note(?: on (?:the )?text)?|credits?|scanner)\b ?[:.—]|(?:page|pg|p)\.? ?\d|text in italics)"
    r"|^\W*(?:copyright[ ,]|author of\b|first (?:published|edition)|updated editions will|end of original)"
    r"|all rights reserved"
    r"|\b(?:typographical|typos?|misprints|hyphenation|italici[sz]ed|italics (?:are|have)|underscores|ocr"
    r"|small caps|original (?:spellings?|text)|by the transcriber|the text (?:follows|is that of)"
    r"|following changes|(?<!\bher )(?<!\bhis )(?<!\bmy )(?:spellings?|punctuation|errors)"
    r"(?:\b.{0,80}\b(?:been|is|are|was|were)\b.{0,40}|(?: [\w']+){0,4} )"
    r"\b(?:retained|corrected|repaired|preserved|standardi[sz]ed|normali[sz]ed))\b",
    re.IGNORECASE,
)
CORRECTION = re.compile(r"\b(?:changed to|corrected|corrections?|spellings?|the original)\b|=>", re.I)
NOTE_HEADING = re.compile(
    r"\W*(?:\w+ )?(?:transcriber|preparer)\W{0,2}s?\W? (?:note|comment)s?\W*$|.{0,60}transcriber:$", re.I
)
APPENDIX_HEADING = re.compile(
    r"\W*(?:(?:volume \w+ )?footnotes|endnotes|index|glossary|addendum|errata|(?-i:NOTES))[.:\]]?$", re.I
)
FOOTNOTE_LABEL = re.compile(r"footnote \w+:$", re.IGNORECASE)
BRACKETED = re.compile(r"\[[^\[\]]*\]\.?$")
THE_END = re.compile(r"(?:the end|finis)\W*$", re.IGNORECASE)
BOOK_FOR_SALE = re.compile(r"\b(?:8vo|1[268]mo|4to)\b|\b[Cc]loth\b.{0,40}(?:\$\d|\d ?(?:s\.|cents))|\d net\b")


def mark_apparatus(blocks: list[Block]) -> None:
    """Changes the kind of each block that belongs to a note, a caption, a credit or an appendix."""
    sizes = list(accumulate(len(block.text) for block in blocks))
    has_begun = False  # until then, "Glossary" is a line of the contents
    for index, block in enumerate(blocks):
        if NOTE_HEADING.match(block.text):
            closes_book = sizes[-1] - sizes[index] < min(LONGEST_CLOSING_NOTE, sizes[index] / 4)
            note = blocks[index + 1 :] if closes_book else transcribers_note(blocks, index)
            mark([block, *note], "production")
        elif APPENDIX_HEADING.match(block.text):
            if block.kind != "appendix":
                mark([block, *(appendix(blocks, index) if has_begun else [])], "appendix")
        elif block.kind in ("footnote", "illustration", "production"):
            mark(rest_of_note(blocks, index), block.kind)
        elif BRACKETED.match(block.text) and ends_section(blocks, index):
            block.kind = "footnote"  # an editor's word on the story's source
        has_begun = has_begun or (block.kind == "prose" and not is_credit(block))
    mark(advertisements(blocks), "advertisement")
    for end in (blocks, blocks[::-1]):
        mark(credits_at(end), "production")


def mark(blocks: list[Block], kind: Kind) -> None:
    for block in blocks:
        block.kind = kind


def after(blocks: list[Block], index: int) -> Iterator[Block]:
    """The later blocks, without the cost of a copy."""
    return (blocks[later] for later in range(index + 1, len(blocks)))


def is_credit(block: Block) -> bool:
    return bool(CREDIT.match(block.text) or EDITING.search(block.text))


def credits_at(end: list[Block]) -> list[Block]:
    """The credits and editing notes among the blocks that come before the story is under way."""
    found, words = [], 0
    for block in end:
        if is_credit(block):
            found.append(block)
        elif block.kind == "prose" and (words := words + len(block.text.split())) > WORDS_OF_A_STORY_BEGUN:
            break
    return found


def transcribers_note(blocks: list[Block], heading: int) -> list[Block]:
    """The block under the heading, and those after it that speak of editing, up to the next such heading."""
    rest = takewhile(lambda block: not NOTE_HEADING.match(block.text), after(blocks, heading))
    return [*islice(rest, 1), *takewhile(speaks_of_editing, rest)]


def speaks_of_editing(block: Block) -> bool:
    if block.kind in ("production", "table"):
        return True
    return bool(EDITING.search(block.text) or CORRECTION.search(block.text))


def appendix(blocks: list[Block], heading: int) -> list[Block]:
    """What follows the heading, up to the next one."""
    return list(takewhile(lambda block: block.kind != "heading", after(blocks, heading)))


def rest_of_note(blocks: list[Block], first: int) -> list[Block]:
    """The later blocks of a note: up to its closing bracket, or those indented under its label."""
    note = blocks[first]
    following = blocks[first + 1 : first + LONGEST_NOTE]
    depth = open_brackets(note)
    if depth > 0 and note.raw.lstrip().startswith("["):
        for count, block in enumerate(following, start=1):
            if (depth := depth + open_brackets(block)) <= 0:
                return following[:count]
    if FOOTNOTE_LABEL.match(note.text) and following:
        indent = max(following[0].indent, note.indent + 1)
        indented = takewhile(lambda block: block.indent >= indent and not block.after_gap, following[1:])
        return [following[0], *indented]
    return []


def ends_section(blocks: list[Block], index: int) -> bool:
    return all(block.kind == "heading" for block in blocks[index + 1 : index + 2])


def advertisements(blocks: list[Block]) -> list[Block]:
    """The publisher's list: prices that recur up to the book's end, and what leads to them from THE END."""
    start, prices = len(blocks), 0
    for index in reversed(range(len(blocks) * 3 // 4, len(blocks))):
        if start - index > BLOCKS_BETWEEN_ADVERTISEMENTS:
            break
        if prices and THE_END.match(blocks[index].text):
            start = index
            break
        if BOOK_FOR_SALE.search(blocks[index].text):
            start, prices = index, prices + 1
    return blocks[start:] if prices > 2 else []


def open_brackets(block: Block) -> int:
    return block.raw.count("[") - block.raw.count("]")
