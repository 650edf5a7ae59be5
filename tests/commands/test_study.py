import json
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest
from typer.testing import CliRunner

from tests.evaluation.tiny_run import HALF_RIGHT, MARKUP, SYNOPSIS, save, write_corpus, write_trope_model
from tropeline.cli import app
from tropeline.core.errors import TropelineError
from tropeline.core.tables import read_table
from tropeline.evaluation.study import Item, Study

# Film 0 has every trope, film 2 only Big Bad, and film 3 only Red Herring.
ANSWERS = {
    Item("test0", "Big Bad"): "match",
    Item("test0", "The Reveal"): "similar",
    Item("test2", "Big Bad"): "match",
    Item("test2", "Red Herring"): "match",
    Item("test3", "Big Bad"): "similar",
    Item("test3", "Red Herring"): "none",
}


def run(*arguments):
    return CliRunner().invoke(app, ["study", *map(str, arguments)], catch_exceptions=False).stdout


def scores(*arguments):
    rows = map(json.loads, run("score", *arguments, "--format", "json").splitlines())
    return [(row["inference"], row["precision"], row["recall"], row["f1"]) for row in rows]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus"))


@pytest.fixture
def sheet(corpus, tmp_path):
    def write(name="ann.json", answers=ANSWERS, encoding="utf-8"):
        entries = [{**item._asdict(), "answer": answer} for item, answer in answers.items()]
        saved = {"study": Study.read(corpus).digest(answers), "answers": entries}
        (tmp_path / name).write_text(json.dumps(saved), encoding)
        return tmp_path / name

    return write


def test_each_drawn_film_is_a_test_film_with_true_and_false_candidates(corpus):
    study = Study.read(corpus)
    items = study.draw(films=40, candidates=3, seed=1)
    asked = Counter(item.film for item in items)
    true = Counter(item.film for item, has in zip(items, study.truth(items), strict=True) if has)
    assert set(asked) == {f"test{n}" for n in (2, 3, 4, 6, 8, 9, 10, 14, 15, 16, 18, 20, 21, 22)}
    assert all(0 < true[film] < count == 3 for film, count in asked.items())
    assert study.draw(40, 3, seed=1) == items != study.draw(40, 3, seed=2)


def test_the_page_gives_no_label_away(corpus, tmp_path):
    other = shutil.copytree(corpus, tmp_path / "other")
    save(other / "films.parquet", read_table(other / "films.parquet").assign(tropes=[["Big Bad"]] * 72))
    assert Study.read(corpus).questions([*ANSWERS]) == Study.read(other).questions([*ANSWERS])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_answers_are_scored_in_both_readings_beside_a_model(corpus, sheet, tmp_path, encoding):
    model = write_trope_model(tmp_path / "model", HALF_RIGHT)
    assert scores(sheet(encoding=encoding), "--corpus", corpus, "--model", model) == [
        ("fact only", 66.67, 50, 57.14),  # 2 hits of 3 guesses and 4 true items
        ("fact + commonsense", 60, 75, 66.67),
        ("model", 75, 75, 75),
    ]


def test_several_people_are_also_scored_together(corpus, sheet):
    doubter = sheet("[b]bo.json", dict.fromkeys(reversed(ANSWERS), "none"))
    assert scores(sheet(), doubter, "--corpus", corpus)[2::2] == [
        ("fact only", 0, 0, 0),
        ("fact only", 66.67, 25, 36.36),
    ]
    shown = run("score", sheet(), doubter, "--corpus", corpus)
    assert "6 items, 4 of them true" in shown
    assert re.search(r"all 2 people\W+fact only\W+66.67\W+25.00\W+36.36\W+49.77", shown)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"none"', '""', "leaves 1 of 6 items unanswered, the first 'Red Herring' in 'test3'"),
        ('"none"', '"maybe"', "answers 'maybe' to 'Red Herring' in 'test3'"),
        ('"test3"', '"test4"', "does not match this corpus"),
        ('"test3"', '"train3"', "does not match this corpus"),
        ('"answers"', '"rows"', "does not hold the study's answers"),
        ("]}", "", "is not JSON"),
    ],
)
def test_a_damaged_file_is_refused_with_its_fault(corpus, sheet, old, new, message):
    path = sheet()
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(TropelineError, match=message):
        run("score", path, "--corpus", corpus)


def test_files_that_do_not_belong_together_are_refused(corpus, sheet, tmp_path):
    shorter = sheet("bo.json", {Item("test0", "Big Bad"): "none"})
    refusals = {
        "named twice": [sheet(), sheet(), "--corpus", corpus],
        "different pages": [sheet(), shorter, "--corpus", corpus],
        "does not match this corpus": [sheet(), "--corpus", write_corpus(tmp_path / "other", "Rain falls.")],
        "has no films.parquet": [sheet(), "--corpus", tmp_path],
        "has no config.json": [sheet(), "--corpus", corpus, "--model", corpus],
    }
    for message, arguments in refusals.items():
        with pytest.raises(TropelineError, match=message):
            run("score", *arguments)


def test_the_page_never_replaces_a_table(corpus, tmp_path):
    films = corpus / "films.parquet"
    before = films.read_bytes()
    with pytest.raises(TropelineError, match="no name for a page"):
        run("page", "--corpus", corpus, "--output", films)
    (tmp_path / "link.html").symlink_to(films)
    run("page", "--corpus", corpus, "--output", tmp_path / "link.html")
    assert films.read_bytes() == before


def test_help_is_light_and_the_study_needs_no_extra():
    check = """
import sys, tropeline.cli
print(*{"pandas", "numpy", "pyarrow", "jinja2"} & sys.modules.keys())
import tropeline.report.study
print(*{"sklearn", "scipy", "pydantic", "torch"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", check], text=True).split() == []


def test_a_person_fills_in_the_page_saves_it_and_is_scored(corpus, tab, tmp_path):
    page, saved = tmp_path / "study.html", tmp_path / "answers.json"
    run("page", "--corpus", corpus, "--output", page, "--films", 2, "--candidates", 4)
    study = Study.read(corpus)
    truth = study.truth(study.draw(2, 4, seed=13))
    requests, surprises = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("pageerror", lambda error: surprises.append(error))
    tab.goto(page.as_uri())
    assert tab.locator(".synopsis").all_inner_texts() == [SYNOPSIS] * 2
    assert MARKUP in tab.locator("legend").all_inner_texts() and not tab.locator("img").count()

    questions, save_button = tab.locator("fieldset").all(), tab.get_by_role("button", name="Save")
    for question, true in zip(questions[:-1], truth, strict=False):
        question.get_by_label("similar" if true else "none").check()
    tab.reload()
    assert tab.locator("output").inner_text() == "7 of 8"
    save_button.click()
    assert tab.evaluate("document.activeElement.name") == "item7"  # it asks for the last, and saves nothing

    questions[-1].get_by_label("similar" if truth[-1] else "none").check()
    with tab.expect_download() as download:
        save_button.click()
    download.value.save_as(saved)
    assert scores(saved, "--corpus", corpus) == [
        ("fact only", 0, 0, 0),
        ("fact + commonsense", 100, 100, 100),
    ]

    tab.once("dialog", lambda dialog: dialog.accept())
    tab.get_by_role("button", name="Clear").click()
    tab.get_by_text("0 of 8").wait_for()
    assert (set(requests), surprises) == ({page.as_uri()}, [])
