"""A book's body as blocks of lines, and what each block is when judged by itself."""

import re
from dataclasses import dataclass
from statistics import mode
from typing import Literal

from tropeline.sources.gutenberg.markup import NOTE_MARK, plain_prose

Kind = Literal[
    "prose",
    "heading",
    "ornament",
    "illustration",
    "footnote",
    "table",
    "production",
    "appendix",
    "advertisement",
]

BLANK_LINES = re.compile(r"\n((?:[^\S\n]*\n)+)")
INDENTED_OPENING = re.compile(r"(?<=[.!?\"'”’])\n(?=[ \t]+\S.*\n\S)")
# A rule or a chapter's number with no blank line to set it off.
DIVIDING_LINE = re.compile(
    r"^([ \t]*(?:(?:\* +){3,}+(?!\*)|(?:(?:\*[ \t]*){3,}|-{5,}|(?:CHAPTER|Chapter) (?:\d+|[IVXLC]+)\.?[ \t]*"
    r"|(?:Volume \d+ )?(?:Footnotes|FOOTNOTES):?)$))",
    re.MULTILINE,
)
LINES_IN_A_RUN_ON_BLOCK = 100
LONGEST_HEADING = 300  # characters

LETTER = re.compile(r"[^\W\d_]")
WORD = re.compile(r"[^\W\d_][\w'’]*")
ILLUSTRATION = re.compile(r"\[_?(?:illustration|picture|frontispiece|sidenote|image|plate|music)\b", re.I)
FOOTNOTE = re.compile(
    rf"(?:{NOTE_MARK}|\(\d{{1,3}}\))\s|(?:\*{{1,4}}|[†‡])(?: |(?![^*]*\*))[\w\"“'‘]"
    r"|(?i:\[?footnote\b ?\w{0,4}[:.\]])"
)
# Words that only the makers of an electronic edition use.
PRODUCTION = re.compile(
    r"\b(?:project gutenberg|e-?texts?\b|e-?books?\b|distributed proofread|proofreading team|https?://|www\."
    r"|(?:transcriber|preparer|scanner|redactor)\W{0,2}s?\W? (?:note|comment)|internet archive"
    r"|(?:html|ascii|plain text) (?:version|file)|copyright (?:on this publication|laws are changing)"
    r"|this header\b|small print!)|@[\w-]+\.[a-z]"
)
COLUMN_GAP = re.compile(r"[^\s.!?:;\"'”’)] {3,}\S|(?:\. ?){5} *[\d$]|\|.*\|")
LIST_ENTRY = re.compile(
    r"^\s*+(?:(?i:chapter )?(?:\d{1,3}[.:) ]|[IVXL]{1,7}(?:[.:)]|  )) *[A-Z_\"“]|.*(?:,|  ) ?\d{1,4}\.?$)"
)
NUMBER = (
    r"(?:\d{1,3}|(?-i:[IVXLC]{1,8})|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|\w+teen|\w+ty\S*)"
)
ORDINAL = r"(?:the )?(?:first|second|third|last|\w+th)"
DIVISION = re.compile(
    rf"\[?(?:chapter|chap\.|part|book|stave|volume|vol\.|act|scene|letter) (?:{NUMBER}|{ORDINAL}|[ivxl]+)"
    r"(?:$|[.:\]—]| (?-i:[A-Z—-]))|(?-i:[IVXL]{1,7})\.(?:$|—| (?=\S+(?: \S+){0,9}$))"
    r"|\W*(?:(?:table of )?contents|preface|introduction|prologue|epilogue|conclusion|the end|finis)\W*$",
    re.IGNORECASE,
)
SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
SENTENCE_ENDS = tuple(".!?…\"'”’)]")
LEAD_INS = tuple(",;:—-")
OPENING_QUOTES = tuple("\"'“‘(")


@dataclass
class Block:
    """The lines between two blank ones."""

    raw: str
    text: str  # as plain prose
    kind: Kind
    after_gap: bool  # more blank lines stand above it than between this book's paragraphs

    @property
    def indent(self) -> int:
        return min(len(line) - len(line.lstrip()) for line in self.raw.split("\n"))


def split_blocks(body: str) -> list[Block]:
    pieces = BLANK_LINES.split(body.lstrip("\n").rstrip())
    gaps = [0, *(blank.count("\n") for blank in pieces[1::2])]
    usual_gap = mode(gaps[1:] or [1])
    blocks = []
    for gap, piece in zip(gaps, pieces[::2], strict=True):
        for raw in parts(piece):
            text = plain_prose(raw)
            blocks.append(Block(raw, text, kind_of(raw.strip(), text), gap > usual_gap))
    return blocks


def parts(piece: str) -> list[str]:
    """Cuts lines where a block ends without a blank one. Some books part paragraphs by an indent alone."""
    if piece.count("\n") > LINES_IN_A_RUN_ON_BLOCK:
        piece = INDENTED_OPENING.sub("\n\n", piece)
    piece = DIVIDING_LINE.sub(r"\n\1\n\n", piece)
    return [part.strip("\n") for part in piece.split("\n\n") if part.strip()]


def kind_of(raw: str, text: str) -> Kind:
    if PRODUCTION.search(text.lower()):
        return "production"
    if FOOTNOTE.match(raw):
        return "footnote"
    if not LETTER.search(text):
        return "illustration" if LETTER.search(raw) else "ornament"
    if ILLUSTRATION.match(text):
        return "illustration"
    if is_table(raw.split("\n")):
        return "table"
    return "heading" if is_heading(text) else "prose"


def is_table(lines: list[str]) -> bool:
    """Whether most lines are in columns or are entries of a list, as in a table of contents or an index."""
    rows = sum(1 for line in lines if LIST_ENTRY.match(line) or (len(lines) > 1 and COLUMN_GAP.search(line)))
    return rows > len(lines) / 2


def is_heading(text: str) -> bool:
    if len(text) < LONGEST_HEADING and DIVISION.match(text):
        return True
    if text.isupper():
        is_cry = text.endswith(("!", "?")) or (text.startswith(OPENING_QUOTES) and not text[-2].isalnum())
        return len(text) < LONGEST_HEADING and not is_cry
    if len(text) > 2 * LONGEST_HEADING or text.endswith(LEAD_INS) or text.startswith(OPENING_QUOTES):
        return False
    words = [word for word in WORD.findall(text) if word not in SMALL_WORDS]
    capitals = sum(word[0].isupper() for word in words)
    if text.endswith(SENTENCE_ENDS):
        return capitals == len(words) and len(text.split()) > 2 and text.endswith(".")
    is_label = len(text.split()) <= 8 and not text[0].islower() and text.split()[-1] not in SMALL_WORDS
    return is_label or capitals > 0.6 * len(words)
