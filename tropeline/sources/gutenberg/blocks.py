"""A book's body as blocks of lines, and what each block is when judged by itself."""

import re
from dataclasses import dataclass
from itertools import takewhile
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
    r"|[IVXL]{1,7}\.?[ \t]*(?=\n[ \t]*[A-Z\"“'‘])|CHAPTER (?:\d+|[IVXLC]+)[.:]? [^\na-z]+"
    r"|(?:Volume \d+ )?(?:Footnotes|FOOTNOTES):?)$))",
    re.MULTILINE,
)
LINES_IN_A_RUN_ON_BLOCK = 100
SHORTEST_WRAPPED_LINE = 55  # characters
WORDS_IN_A_LABEL = 8
LONGEST_HEADING = 300  # characters

LETTER = re.compile(r"[^\W\d_]")
WORD = re.compile(r"[^\W\d_][\w'’]*")
TWO_CAPITALISED_WORDS = re.compile(r"[A-Z][\w'’]* [A-Z][\w'’-]*\.")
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
    r"|this header\b|small print!)|@[\w-]+\.[a-z]|^this story (?:\w+ )?appeared in .*\d{4}\.$"
)
CREDIT = re.compile(
    r"(?:\W*(?:this \w+ (?:was|is) )?|(?:[^.!?]|\. (?=\w\.)){0,80} (?=scanned))"
    r"(?:produced|prepared|transcribed|scanned|typed|proofed|proofread|digiti[sz]ed|translated)(?: and \w+)?"
    r"(?: by(?::| (?-i:[A-Z])| an? (?:anon|volunteer))| from (?:the \d{4}|images|scans))"
    r"(?![^,]{0,40}, (?-i:(?:the|an?|his|her|their) [a-z]+ [a-z]|(?:it|he|she|they) ))",  # a sentence goes on
    re.IGNORECASE,
)
COLUMN_GAP = re.compile(r"[^\s.!?:;\"'”’)] {3,}\S|(?:\. ?){5} *[\d$]|\|.*\|")
LIST_ENTRY = re.compile(
    r"^\s*+(?:(?i:chapter )?(?:\d{1,3}[.:) ]|[IVXL]{1,7}(?:[.:)]|  )) *[A-Z_\"“]|.*(?:,|  ) ?\d{1,4}\.?$)"
)
# A house number that opens a sentence, or a year that ends one, is no item's or page's number.
SENTENCE_WITH_NUMBER = re.compile(
    r"(?=.* [a-z]+ [a-z]+ )(?:\d+ [A-Z]\w+ [A-Z].*[a-z][.!?]|[A-Z].*[a-z\d], \d{4}\.)$"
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
    return [cut for part in piece.split("\n\n") if part.strip() for cut in cut_labels(part.strip("\n"))]


def cut_labels(raw: str) -> list[str]:
    """Parts a paragraph from the credits or the chapter's title typed straight above it."""
    lines = raw.split("\n")
    if labels := list(takewhile(is_label_line, lines[:-1])):
        rest = "\n".join(lines[len(labels) :])
        text = plain_prose(rest)
        is_sentence = text.lstrip("".join(OPENING_QUOTES))[:1].isupper() and text.endswith(SENTENCE_ENDS)
        if is_sentence and kind_of(rest.strip(), text) == "prose":
            return [*labels, rest]
    return [raw]


def is_label_line(line: str) -> bool:
    line = line.strip()
    if (
        not 0 < len(line) < SHORTEST_WRAPPED_LINE
        or line.endswith(LEAD_INS)
        or line.split()[-1] in SMALL_WORDS
    ):
        return False
    return bool(CREDIT.match(line) or PRODUCTION.search(line.lower()) or DIVISION.match(line))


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
    return "heading" if is_heading(text) or is_short_title(raw, text) else "prose"


def is_table(lines: list[str]) -> bool:
    """Whether most lines are in columns or are entries of a list, as in a table of contents or an index."""
    if len(lines) == 1 and SENTENCE_WITH_NUMBER.match(lines[0]):
        return False
    rows = sum(1 for line in lines if LIST_ENTRY.match(line) or (len(lines) > 1 and COLUMN_GAP.search(line)))
    return rows > len(lines) / 2


def is_short_title(raw: str, text: str) -> bool:
    """Two capitalised words may be a sentence ("Poor Ann."), but not in italics or after an article."""
    is_set_off = raw.startswith("_") or text.startswith(("The ", "A ", "An "))
    return is_set_off and TWO_CAPITALISED_WORDS.fullmatch(text) is not None


def is_heading(text: str) -> bool:
    if len(text) < LONGEST_HEADING and DIVISION.match(text):
        return True
    if text.isupper():
        if text.startswith(OPENING_QUOTES):
            is_cry = text.endswith(("!", "?")) or not text[-2].isalnum()
        else:
            is_cry = text.endswith(("!", "?")) and not 3 <= len(text.split()) <= WORDS_IN_A_LABEL
        return len(text) < LONGEST_HEADING and not is_cry
    if len(text) > 2 * LONGEST_HEADING or text.endswith(LEAD_INS) or text.startswith(OPENING_QUOTES):
        return False
    words = [word for word in WORD.findall(text) if word not in SMALL_WORDS]
    capitals = sum(word[0].isupper() for word in words)
    if text.endswith(SENTENCE_ENDS):
        is_question = text.endswith("?") and text.startswith(("Wh", "How ", "Is ", "Was "))
        return capitals == len(words) and len(text.split()) > 2 and (text.endswith(".") or is_question)
    is_label = (
        len(text.split()) <= WORDS_IN_A_LABEL
        and not text[0].islower()
        and text.split()[-1] not in SMALL_WORDS
    )
    return is_label or capitals > 0.6 * len(words)
