from hypothesis import given
from hypothesis import strategies as st

from tropeline.text.paragraphs import paragraphs
from tropeline.text.sentences import split_sentences
from tropeline.text.story import Story


def cut(text, max_words):
    story = Story(text, split_sentences(text))
    return [story[span] for span in paragraphs(story, max_words)]


def test_only_a_sentence_over_the_limit_is_cut():
    assert cut("Ann runs. Bob hides. Cy sees them both. Di sings a long sad song.", 4) == [
        "Ann runs. Bob hides.",
        "Cy sees them both.",
        "Di sings a long",
        "sad song.",
    ]


@given(st.lists(st.sampled_from(["Ann", "runs", "away.", "Go!", "\n\n"])), st.integers(1, 9))
def test_paragraphs_hold_every_word_once_within_the_limit(words, max_words):
    found = cut(" ".join(words), max_words)
    assert " ".join(found).split() == " ".join(words).split()
    assert all(0 < len(paragraph.split()) <= max_words for paragraph in found)
