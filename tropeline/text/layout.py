"""A typed text's own paragraphs, however its writer parted them."""

import re

BLANK_LINE = re.compile(r"\n\s*\n")
INDENT = re.compile(r"\n(?=[ \t])")
ENDED = re.compile(r"""[.!?…:—]["'”’)\]*_]*\s*$""")


def split_paragraphs(text: str) -> list[str]:
    """Blank lines part them. If those leave one block of prose, its line ends do, or else its indents."""
    blocks = BLANK_LINE.split(re.sub(r"\r\n?|[\x85\u2028]", "\n", text).replace("\u2029", "\n\n").strip())
    if sum("\n" in block or bool(ENDED.search(block)) for block in blocks) == 1:
        blocks = [part for block in blocks for part in _parts(block)]
    return [block.strip() for block in blocks]


def _parts(block: str) -> list[str]:
    """Hard-wrapped lines seldom end with their sentence. The first line may be a title."""
    lines = block.split("\n")
    prose = lines[1:] if len(lines) > 2 and len(lines[0]) < len(lines[1]) / 2 else lines
    return (
        lines if sum(bool(ENDED.search(line)) for line in prose) >= 0.8 * len(prose) else INDENT.split(block)
    )
