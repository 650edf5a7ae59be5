import copy
import csv
import io
import shutil
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

from tropeline import Detector, TropelineError
from tropeline.core.shipped import model_folder

STORY = "examples/the-salt-road.txt"


def probabilities(record):
    return {trope["name"]: trope["probability"] for trope in record["tropes"]}


def test_predicted_tropes_come_ranked_with_their_sentences_and_characters(tropeline, story):
    ran = tropeline("detect", STORY, "--format", "json")
    [record] = ran.records
    assert (ran.code, ran.err, record["id"]) == (0, "", STORY)
    assert list(probabilities(record).values()) == sorted(probabilities(record).values(), reverse=True)
    for trope in record["tropes"]:
        assert trope["predicted"] and trope["meaning"] and 0 < trope["base_rate"] < 1
        assert 1 <= len(trope["evidence"]) <= 3
        assert all(story[one["start"] : one["end"]] == one["text"] for one in trope["evidence"])
    [suicide] = [trope["evidence"][0] for trope in record["tropes"] if trope["name"] == "Driven to Suicide"]
    assert "hangs herself" in suicide["text"] and "Edith" in suicide["characters"]


def test_all_lists_every_trope_and_the_library_agrees(tropeline, story):
    [record] = tropeline("detect", STORY, "--all", "--format", "json").records
    detection = Detector.from_pretrained().detect(story)
    assert len(record["tropes"]) == 95
    assert probabilities(record) == pytest.approx(
        {t.name: t.probability for t in detection.ranking}, abs=1e-6
    )


def test_a_story_scores_the_same_however_it_is_saved_or_batched(tropeline, story):
    wrapped = "\r\n\r\n".join("\r\n".join(textwrap.wrap(part, 60)) for part in story.split("\n\n"))
    Path("windows.txt").write_bytes(wrapped.replace("'", "’").encode("cp1252"))
    Path("wide.txt").write_bytes(story.encode("utf-16"))
    book = f"Title: Salt\n\n*** START OF THE PROJECT GUTENBERG EBOOK SALT ***\n\n{story}\n"
    Path("book.txt").write_text(
        book + "*** END OF THE PROJECT GUTENBERG EBOOK SALT ***\nSection 1. Terms of use."
    )
    [alone] = tropeline("detect", "--all", "--format", "json", stdin=story).records
    files = ["examples/plots.csv", "windows.txt", "wide.txt", "book.txt"]
    for record in tropeline("detect", *files, "--all", "--format", "json").records[3:]:
        assert probabilities(record) == pytest.approx(probabilities(alone), abs=1e-3)
    first = record["tropes"][0]["evidence"][0]
    assert Path("book.txt").read_text()[first["start"] : first["end"]] == first["text"]


def test_a_text_past_the_training_lengths_is_read_in_parts_and_scores_no_higher_for_it(story):
    detector, text = copy.copy(Detector.from_pretrained()), story.strip()
    detector.card = replace(detector.card, max_words=len(text.split()) + 1)
    once, repeated = detector.detect_many([text, "\n\n".join([text] * 12)])
    assert "in parts" in repeated.note and not once.note
    assert [one.probability for one in repeated.ranking] == pytest.approx(
        [one.probability for one in once.ranking], abs=1e-3
    )
    assert [one.evidence[0].text for one in repeated.tropes] == [one.evidence[0].text for one in once.tropes]


def test_a_text_too_short_to_judge_gets_that_answer(tropeline):
    ran = tropeline("detect", "--all", "--format", "json", stdin="Rain falls.")
    assert (ran.code, ran.records[0]["tropes"], ran.records[0]["too_short"]) == (0, [], True)
    assert "too short to judge" in tropeline("detect", stdin="Run").out


def test_a_text_longer_than_any_in_training_says_so(tropeline, story):
    [record] = tropeline("detect", "--backend", "names", "--format", "json", stdin=story * 70).records
    assert record["tropes"] and "read in parts" in record["note"]


@pytest.mark.parametrize("bad", ["", float("nan")])
def test_a_stream_gives_what_came_before_a_bad_text_and_then_its_number(tropeline, story, bad):
    stream = Detector.from_pretrained().detect_many([story, bad, story])
    assert next(stream).tropes
    with pytest.raises(TropelineError, match="Text 1, from 0"):
        next(stream)


def test_the_table_gives_meaning_probability_and_evidence(tropeline):
    shown = tropeline("detect", STORY).out
    assert all(part in shown for part in ("Big Bad", "The chief villain", "% usual", "ruthless warlord"))


def test_users_text_stays_text_in_a_spreadsheet_and_a_terminal(tropeline, story):
    with Path("odd.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [("title", "plot"), ("=cmd()\x1b[2J[red]", story.replace("Her neigh", "=Her neigh"))]
        )
    rows = list(csv.DictReader(io.StringIO(tropeline("detect", "odd.csv", "--format", "csv").out)))
    assert {row["id"] for row in rows} == {"'=cmd()\x1b[2J[red]"}
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert "=cmd()[2J[red]" in tropeline("detect", "odd.csv").out


def test_a_new_trope_ranks_stories_and_their_passages(tropeline):
    heist = "Heist: a crew plans and carries out a robbery"
    records = tropeline("detect", "examples/plots.csv", "--trope", heist, "--format", "json").records
    best = max(records, key=lambda record: record["tropes"][0]["score"])
    assert best["id"] == "009" and "probability" not in best["tropes"][0]
    assert "night of the heist" in best["tropes"][0]["evidence"][0]["text"]
    shown = tropeline("detect", "examples/plots.csv", "--trope", heist).out
    assert 0 < shown.index("009") < shown.index("007")
    assert "needs a name and a meaning" in tropeline("detect", STORY, "--trope", "Heist").err


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("model.safetensors", lambda content: content[:1000], "damaged: model.safetensors"),
        ("vocabulary.json", lambda content: b"[]", "damaged: vocabulary.json"),
        ("config.json", lambda content: content[:100], "is damaged"),
        ("config.json", lambda content: content.replace(b'"threshold"', b'"x"'), "lacks 'threshold'"),
        (
            "config.json",
            lambda content: content.replace(b'"format_version": 1', b'"format_version": 9'),
            "Upgrade",
        ),
        (
            "config.json",
            lambda content: content.replace(b'"model": "best"', b'"model": "folk"'),
            "cannot detect",
        ),
        (
            "config.json",
            lambda content: content.replace(b"sentence-transformers/", b"/no/such/"),
            "the encoder",
        ),
    ],
)
def test_a_model_that_cannot_be_used_is_one_line(tropeline, tmp_path, name, change, cause):
    folder = shutil.copytree(model_folder("tropes"), tmp_path / "model")
    (folder / name).write_bytes(change((folder / name).read_bytes()))
    ran = tropeline("detect", STORY, "--model", folder, "--backend", "names")
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1) and cause in ran.err
