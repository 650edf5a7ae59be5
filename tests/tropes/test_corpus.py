import pandas as pd
import pytest

from tropeline.core.errors import TropelineError
from tropeline.tropes.corpus import build_corpus


def crawled(*films):
    return pd.DataFrame(films, columns=["id", "split", "text"]).assign(title="", tropes=[[]] * len(films))


def test_films_are_dropped_with_their_reason_and_the_test_split_keeps_its_own():
    corpus = build_corpus(
        crawled(
            ("Kept", "train", "Ann (Jo Smith) dies.Bob flees."),
            ("Copy", "train", "It’s  over.Go."),
            ("Absent", "train", None),
            ("Blank", "train", " ... "),
            ("Wrong", "validation", "Cy sings."),
            ("Held", "validation", "Di swims."),
            ("Original", "test", "It's over. Go."),
        ),
        wrong_plots=["Wrong", "Original"],
    )
    assert corpus.films["id"].tolist() == ["Kept", "Held", "Original"]
    assert corpus.report() == {
        "kept": {"train": 1, "validation": 1, "test": 1},
        "dropped": {"no synopsis": 2, "plot of another work": 1, "same text in a later split": 1},
    }
    story = corpus.stories["Kept"]
    assert [story[span] for span in story.sentences] == ["Ann dies.", "Bob flees."]


def test_synopses_in_another_script_are_neither_empty_nor_copies():
    films = crawled(
        ("A", "train", "Анна спит."), ("B", "validation", "Борис бежит."), ("C", "test", "Вера поёт.")
    )
    assert build_corpus(films, []).dropped == {}


def test_an_empty_split_is_named():
    with pytest.raises(TropelineError, match="validation"):
        build_corpus(crawled(("A", "train", "One."), ("B", "test", "Two.")), [])
