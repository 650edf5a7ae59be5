"""The marks that stand for typography in a plain-text book, and how they become plain prose."""

import html
import re

NEWLINE = re.compile(r"\r\r?\n|\r")
# Windows-1252 punctuation that an earlier conversion took for Latin-1 control codes.
CONTROL_CODE = re.compile("[\x80-\x9f]")

HTML_PARAGRAPH = re.compile(r"</p>", re.IGNORECASE)
HTML_RULES = [
    (re.compile(r"\s*\n\s*"), " "),
    (re.compile(r"</?h[1-6r]\b[^<>]*>", re.IGNORECASE), "\n\n* * *\n\n"),
    (re.compile(r"</?(?:p|div|pre|tr|li)\b[^<>]*>", re.IGNORECASE), "\n\n"),
    (re.compile(r"<br\b[^<>]*>", re.IGNORECASE), "\n"),
    (re.compile(r"<[/!a-zA-Z][^<>]*>"), ""),
    (re.compile(r"\n\s*\n *"), "\n\n"),
]
# A comparison of two editions: [-the older-] {+the newer+}.
OLDER_READING = re.compile(r"\[-(?!-)(?:(?!\[-).){1,2000}?-\] ?", re.DOTALL)
NEWER_READING = re.compile(r"\{\+|\+\}")

NOTE_MARK = r"\[(?:FN ?#?)?\d{1,4}[a-z]?\]|\[[A-Z*#†]\](?![a-z])|\{\d{1,4}[a-z]?\}"
PAGE_MARK = r"[\[{](?:pg|page|p)\.? ?[\divxlc]+[\]}]"
INSET = (
    r"\[_?(?:illustration|picture|frontispiece|sidenote|footnote|(?:transcriber|etext|e-text)\b)"
    r"(?:[^\[\]]|\[[^\[\]]*\])*\]|[\[{][^{}\[\]]*\.(?:jpg|png|gif)[\]}]|\{ed\.[^{}]*\}"
)
ASIDE = rf"{NOTE_MARK}|(?i:{PAGE_MARK}|{INSET})"
# Each rule has a character without which it cannot match: looking for that first is much faster.
INLINE_RULES = [
    ("[{", re.compile(rf" ?(?:{ASIDE})(?!\w)|{ASIDE}"), ""),
    ("(", re.compile(r"(?<=[a-z.,;!?'\"’”])\(\d{1,2}\)"), ""),
    ("[", re.compile(r"\[[=)(:~^'`+]([a-zA-Z]{1,2})\]|\[(oe|ae|OE|AE)\]"), r"\1\2"),  # [=a] is a macron
    ("^", re.compile(r"\^\{(\w+)\}"), r"\1"),  # a superscript
    ("<", re.compile(r"</?(?:i|b|em|sc|u)>"), ""),
    ("_", re.compile(r"_{3,}"), "--"),  # a name left blank
    ("_", re.compile(r"_"), ""),
    ("=*", re.compile(r"(?<![\w*=])([=*])(\w(?:[^=*]{0,200}[^\s=*])?)\1(?![\w*=])"), r"\2"),  # bold
    ("*", re.compile(r"(?<=[\w.,;:!?'\"’”)])\*{1,3}(?![\w*])"), ""),  # a note mark
    ("~", re.compile(r"(?<=\w)~(?=\w)"), "-"),  # a hyphen, as scanners misread it
]
HYPHEN_AT_LINE_END = re.compile(r"-(?:(?<=\w--)|(?<=\w-)(?!\s+(?:and|or)\s))[ \t]*\n\s*(?=\w)")
DASH = re.compile(r"--+")


def plain_lines(text: str) -> str:
    """A file's text with one kind of line ending and no control codes."""
    text = NEWLINE.sub("\n", text)
    return CONTROL_CODE.sub(lambda code: code[0].encode("latin-1").decode("cp1252", "ignore"), text)


def plain_layout(body: str) -> str:
    """A book's body with blank lines between paragraphs, even if it was saved as HTML or as a comparison."""
    if HTML_PARAGRAPH.search(body):
        for pattern, replacement in HTML_RULES:
            body = pattern.sub(replacement, body)
        body = html.unescape(body)
    if NEWER_READING.search(body):
        body = NEWER_READING.sub("", OLDER_READING.sub("", body))
    return body


def plain_prose(block: str) -> str:
    """Hard-wrapped lines as one, without emphasis marks, note marks, page numbers or captions."""
    text = " ".join(HYPHEN_AT_LINE_END.sub("-", block).split())
    for signs, pattern, replacement in INLINE_RULES:
        if any(sign in text for sign in signs):
            text = pattern.sub(replacement, text)
    return " ".join(DASH.sub("—", text).split())
