"""What holds for the built-in resolver and for names alone."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tropeline.characters.backends import Coref
from tropeline.characters.graph import edges
from tropeline.characters.lexicon import TITLES
from tropeline.characters.tables import read_casts, write_casts
from tropeline.characters.words import PRONOUNS
from tropeline.text.sentences import split_sentences
from tropeline.text.story import Story


def names_only(cast):
    return {name: [text for text in texts if text.lower() not in PRONOUNS] for name, texts in cast.items()}


def test_an_actor_is_no_character(resolver, cast):
    found = cast("Ann Roy (Jo Smith) meets Dr. Lee. Ann trusts him. Lee betrays her.", resolver)
    assert names_only(found) == {"Ann Roy": ["Ann Roy", "Ann"], "Dr. Lee": ["Dr. Lee", "Lee"]}


def test_a_shared_surname_does_not_merge_two_people(resolver, cast):
    found = cast("John Roy and Mary Roy argue. Mrs. Roy leaves.", resolver)
    assert found == {"John Roy": ["John Roy"], "Mary Roy": ["Mary Roy", "Mrs. Roy"]}


def test_two_characters_stay_two_to_the_last_line(resolver, cast):
    found = cast("John met Peter. He smiled. " * 900, resolver)
    assert names_only(found) == {"John": ["John"] * 900, "Peter": ["Peter"] * 900}
    assert sum(map(len, found.values())) == (1800 if type(resolver).__name__ == "NameResolver" else 2700)


@pytest.mark.parametrize("text", ["Rain falls.", "Run", "", " \n", "...", "雨が降る。"])
def test_a_text_without_people_has_no_characters_and_no_edges(resolver, text):
    story = Story(text, split_sentences(text))
    assert list(resolver.casts([story])) == [[]] and edges(story, []) == {}


def test_places_and_days_are_no_characters(resolver, cast):
    text = "On Monday, Ann Roy lands in Chicago. Bob drives Ann to the Grand Hotel in a Cadillac."
    assert list(cast(text, resolver)) == ["Ann Roy", "Bob"]


def test_offsets_point_into_the_text_as_it_was_typed(resolver, cast):
    text = "\ufeff“Wait…”  Ann\r\nO’Hara (Jo Smith) calls Bob.Bob thanks Ann."
    assert names_only(cast(text, resolver)) == {"Ann O'Hara": ["Ann\r\nO’Hara", "Ann"], "Bob": ["Bob", "Bob"]}


PIECES = [
    "Ann",
    "Roy",
    "Jr.",
    "Dr.",
    "the",
    "his wife",
    "he",
    "I",
    "you",
    '"',
    "'",
    "'s",
    "(",
    ")",
    "and",
    ",",
    ".",
]


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from(PIECES) | st.sampled_from(sorted(TITLES)).map(str.title) | st.text(max_size=3))
)
def test_any_text_gives_ordered_mentions_that_no_two_characters_share(resolver, pieces):
    text = " ".join(pieces)
    (cast,) = resolver.casts([Story(text, split_sentences(text))])
    spans = [span for character in cast for span in character.mentions]
    assert len(spans) == len(set(spans))
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert all(character.name and character.mentions == sorted(character.mentions) for character in cast)


def test_casts_come_back_from_parquet(resolver, tmp_path):
    texts = {"007": "Ann Roy meets Bob. Ann leaves.", "dry": "Rain falls.", "2": "Mary sings."}
    stories = {film: Story(text, split_sentences(text)) for film, text in texts.items()}
    casts = dict(zip(stories, resolver.casts(stories.values()), strict=True))
    write_casts(tmp_path, ((film, stories[film], cast) for film, cast in casts.items()))
    assert list(read_casts(tmp_path, texts)) == [casts["007"], [], casts["2"]]


def test_neuralcoref_needs_its_python():
    with pytest.raises(ValueError, match="needs `python`"):
        Coref("neuralcoref")
