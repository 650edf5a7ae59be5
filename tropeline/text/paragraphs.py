"""Paragraphs as the trope paper's BERT baselines read them: runs of sentences, up to a number of words."""

import re

from tropeline.text.story import Span, Story

WORD = re.compile(r"\S+")


def paragraphs(story: Story, max_words: int = 128) -> list[Span]:
    """Together they hold every sentence. Only a sentence over the limit is cut."""
    found: list[Span] = []
    room = 0
    for sentence in story.sentences:
        words = list(WORD.finditer(story.text, *sentence))
        for start in range(0, len(words), max_words):
            part = words[start : start + max_words]
            if len(part) > room:
                found.append(Span(*part[0].span()))
                room = max_words
            found[-1] = Span(found[-1].start, part[-1].end())
            room -= len(part)
    return found
