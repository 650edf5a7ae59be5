import pandas as pd
import pytest

from tropeline.core.errors import TropelineError
from tropeline.tropes.corpus import CleanSynopses, films_to_drop, wording


def cleaned(texts):
    job = CleanSynopses()
    return [job.parse(content) for content in job.load()(texts)]


def dropped(*films, wrong_plots=()):
    table = pd.DataFrame(films, columns=["id", "split", "text"])
    return films_to_drop(table.assign(wording=list(map(wording, cleaned(table["text"])))), wrong_plots)


def test_a_synopsis_is_cleaned_and_cut_into_sentences():
    [story] = cleaned(["Ann (Jo Smith) dies.Bob flees."])
    assert [story[span] for span in story.sentences] == ["Ann dies.", "Bob flees."]


def test_films_are_dropped_with_their_reason_and_the_test_split_keeps_its_own():
    assert dropped(
        ("Kept", "train", "Ann dies."),
        ("Copy", "train", "It’s  over.Go."),
        ("Absent", "train", ""),
        ("Blank", "train", " ... "),
        ("Wrong", "validation", "Cy sings."),
        ("Held", "validation", "Di swims."),
        ("Original", "test", "It's over. Go."),
        wrong_plots=["Wrong", "Original"],
    ) == {
        "Copy": "same text in a later split",
        "Absent": "no synopsis",
        "Blank": "no synopsis",
        "Wrong": "plot of another work",
    }


def test_synopses_in_another_script_are_neither_empty_nor_copies():
    films = ("A", "train", "Анна спит."), ("B", "validation", "Борис бежит."), ("C", "test", "Вера поёт.")
    assert dropped(*films) == {}


def test_an_empty_split_is_named():
    with pytest.raises(TropelineError, match="validation"):
        dropped(("A", "train", "One."), ("B", "test", "Two."))
