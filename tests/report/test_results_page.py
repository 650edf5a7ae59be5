import shutil

import pytest
from bs4 import BeautifulSoup

from tests.evaluation.tiny_run import MARKUP
from tropeline.core.files import read_json
from tropeline.report.geometry import Axis, ring
from tropeline.report.results import results_page


def parsed(folder):
    return BeautifulSoup((folder / "index.html").read_bytes(), "lxml")


def lines(page, selector):
    return [" ".join(element.get_text(" ").split()) for element in page.select(selector)]


@pytest.fixture(scope="module")
def page(reported):
    return parsed(reported)


def test_our_figures_stand_beside_the_published_ones(page):
    assert {"mulcom 100.00 100.0 to 100.0 25.00", "rrn not run 23.20"} <= set(lines(page, "#tropes tr"))
    assert "bert_finetuned less bert_frozen +0.00 0.0 to 0.0 +0.75 unclear p 1.000" in lines(page, "#gaps tr")
    assert "bert_30 60.00 60.0 to 60.0 90.00 90.0 to 90.0 +30.00" in lines(page, "#order tr")
    assert "Published F1 gains 2 of 3 hold here 1 unclear, 0 reversed" in lines(page, ".tiles a")


def test_marks_stand_where_their_axis_says(page):
    plot = page.select_one("#order .forest")
    ticks = {float(tick.text): float(tick["x"].rstrip("%")) for tick in plot.select(".ticks text")}
    line = next(line for line in plot.select("tbody tr") if line.code.text == "bert_128")
    ours, theirs = (float(mark["x"].rstrip("%")) for mark in line.select("use"))
    assert ours == ticks[70]
    assert theirs == pytest.approx(ticks[70] + 0.17 * (ticks[80] - ticks[70]), abs=0.1)


def test_names_stay_text_and_no_synopsis_is_shown(page, reported):
    assert not page.select("img, script")
    assert MARKUP in lines(page, "#data .cloud i") and MARKUP in lines(page, "#attention .cloud i")
    assert not any("secret" in path.read_text("utf-8") for path in reported.iterdir())


def test_the_page_needs_nothing_outside_itself(page):
    targets = {f"#{element['id']}" for element in page.select("[id]")}
    assert {element["href"] for element in page.select("[href]")} - targets == {"data:,"}
    assert not page.select("[src]") and "url(" not in page.style.text


def test_the_saved_numbers_give_the_same_page_and_so_does_a_rerun(evaluated, reported, run_report, tmp_path):
    saved = (reported / "index.html").read_bytes()
    assert results_page(read_json(reported / "analyses.json")).encode() == saved
    again = run_report(shutil.copytree(evaluated, tmp_path / "copy"))
    assert (again / "index.html").read_bytes() == saved


@pytest.mark.parametrize(
    ("absent", "notes"),
    [
        (
            ["data/tiny/pairs", "models/tiny/order", "models/tiny/tropes/bert_finetuned"],
            [
                "Not run in this profile: bert_finetuned , rrn .",
                "This needs both rows: mulcom , bert_finetuned .",
                "The pairs were not made in this profile.",
            ],
        ),
        (["models/tiny/tropes/mulcom"], ["No row was trained with more than one seed."]),
        (["models"], ["No trope row was run.", "No row was run on the paper's split."]),
    ],
)
def test_the_page_says_what_was_not_run(evaluated, run_report, tmp_path, absent, notes):
    root = shutil.copytree(evaluated, tmp_path / "copy")
    for folder in absent:
        shutil.rmtree(root / folder)
    assert set(notes) <= set(lines(parsed(run_report(root)), ".note"))


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ([8.14, 28.8, None], [5, 10, 15, 20, 25, 30]),
        ([-0.7, 1.3], [-1, -0.5, 0, 0.5, 1, 1.5]),
        ([50, 50], [50, 50.05, 50.1]),
    ],
)
def test_an_axis_has_round_ticks_that_cover_its_values(values, ticks):
    assert Axis.covering(values).ticks == ticks


def test_a_ring_runs_clockwise_from_the_top():
    assert ring(4, 10, 100) == [(7, -71), (7, 71), (-7, 71), (-7, -71)]
