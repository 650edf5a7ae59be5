import pytest
from hypothesis import given
from hypothesis import strategies as st

from tropeline.text.cleaning import clean
from tropeline.text.sentences import split_sentences


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lee meets Mrs. Roy at 5 p.m. in St. Louis."],
        ['"Who is there?" Ann asked.'],
        ['"Run!" Mr. Roy shouts, and they do.'],
        ['"Who is there?" asked Ann.'],
        ['"Who is there?"', "Nobody came."],
        ["Ann left.", '"Stay," Bob said.'],
        ['Ann said "Go."', "Bob went."],
        ["J. R. Roy pays $3.50 to Sgt. Lee of the U.S. Army."],
        ["They reach the U.S.", "The war is over."],
        ["Bob marries Jan.", "Ida objects."],
        ["Ann waits... and waits...", "Bob comes (late.)", "She leaves!"],
        ["ann dies.", "bob flees."],
        ["He is 6 ft. tall, and left No. 5 Baker Street on Jan. 5, 1920."],
        ["MR. ROY meets DR. LEE."],
        ['"Stop!" Émile orders.'],
        ["Ann says no.", "$500 is missing.", "—Bob stays."],
        ["Run"],
        [],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_missing_space_hides_no_sentence():
    assert sentences("Ann dies.Bob flees.") == ["Ann dies.", "Bob flees."]
    assert sentences(clean("Ann dies.Bob flees.").text) == ["Ann dies.", "Bob flees."]


def test_each_item_of_a_list_is_a_sentence():
    assert len(sentences(clean("Ann leaves.\n- Bob stays.\n- Cy dies.").text)) == 3


def test_a_blank_line_ends_a_sentence_and_a_wrapped_line_does_not():
    assert sentences("Prologue\n\nAnn\nwakes.") == ["Prologue", "Ann\nwakes."]


@given(st.text(alphabet="Ab .!?\"'()\n3", max_size=60))
def test_sentences_hold_every_character_once(text):
    found = sentences(text)
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(sentence == sentence.strip() != "" for sentence in found)
