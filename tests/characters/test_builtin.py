import json
from pathlib import Path

import numpy as np
import pytest

from tropeline.characters.builtin.network import MARGIN, Network, _windows
from tropeline.characters.builtin.resolver import WEIGHTS
from tropeline.characters.training.markup import read_marked
from tropeline.characters.training.scoring import scores, tally
from tropeline.characters.words import Words
from tropeline.core.errors import TropelineError
from tropeline.text.sentences import split_sentences
from tropeline.text.story import Story

HELD_OUT = Path(__file__).parents[2] / "coref/synopses/held-out.txt"


def test_pronouns_follow_their_people(builtin, cast):
    found = cast("Ann Roy (Jo Smith) meets Dr. Lee. Ann trusts him. Lee betrays her.", builtin)
    assert found == {"Ann Roy": ["Ann Roy", "Ann", "her"], "Dr. Lee": ["Dr. Lee", "him", "Lee"]}


def test_a_phrase_and_the_name_beside_it_are_one_character(builtin, cast):
    found = cast("Tom visits his sister, Nora. She gives him her car.", builtin)
    assert found == {"Tom": ["Tom", "his", "him"], "Nora": ["his sister", "Nora", "She", "her"]}


def test_a_character_without_a_name_is_called_by_a_phrase(builtin, cast):
    found = cast("Tom calls his wife. She is busy, so he waits for her.", builtin)
    assert found == {"Tom": ["Tom", "his", "he"], "his wife": ["his wife", "She", "her"]}


def test_groups_are_no_characters(builtin, cast):
    assert list(cast("The soldiers find Ann. They lock her in their truck.", builtin)) == ["Ann"]


def test_a_narrator_is_a_character(builtin, cast):
    found = cast("I met Ann in the spring. She lent me her boat, and I never gave it back.", builtin)
    assert found == {"I": ["I", "me", "I"], "Ann": ["Ann", "She", "her"]}


def test_a_name_is_remembered_across_many_windows(builtin, cast):
    text = (
        "Ann Roy leaves town. "
        + "Bob digs. He rests, and he digs again. " * 300
        + "Ann returns, and she is rich."
    )
    assert cast(text, builtin)["Ann Roy"] == ["Ann Roy", "Ann", "she"]


def test_model_written_synopses_are_resolved_well(builtin):
    tallies = []
    for work in read_marked(HELD_OUT):
        words = Words.of(work.story)
        tallies.append(
            tally(work.chains(), [list(map(words.span, e.mentions)) for e in builtin.entities(words)])
        )
    assert scores(tallies)["conll_f1"] > 85


@pytest.mark.parametrize("total", [1, 253, 254, 255, 484, 485, 5000])
def test_windows_read_every_piece_with_context_on_both_sides(total):
    places, kept = _windows(total, 254)
    assert places.shape[1] <= 254
    assert np.array_equal(places.ravel()[kept], np.arange(total))
    column = kept[MARGIN:-MARGIN] % places.shape[1]
    assert np.all((column >= MARGIN - 1) & (column <= places.shape[1] - MARGIN))


def test_a_speech_tag_does_not_end_a_turn():
    text = """"Go," Ann says, "now." Bob's dogs' ears drop. "Why?" he asks."""
    words = Words.of(Story(text, split_sentences(text)))
    turns = {text: turn for text, turn in zip(words.texts, words.turns, strict=True) if text.isalpha()}
    assert {text: turn for text, turn in turns.items() if turn} == {"Go": 1, "now": 1, "Why": 2}


def test_the_shipped_weights_fit_in_25_mb():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) <= 25_000_000


def test_weights_of_a_later_format_are_refused(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(TropelineError, match="format 99"):
        Network.from_pretrained(tmp_path)
