import csv
from pathlib import Path

import pytest

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(1)>"


@pytest.fixture
def opened(tab):
    requests, surprises = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("pageerror", lambda error: surprises.append(error))
    tab.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
    yield lambda name: tab.goto(Path(name).resolve().as_uri())
    assert len(requests) == 1 and not surprises


@pytest.mark.parametrize("width", [1280, 375])
def test_picking_a_trope_or_a_character_marks_its_sentences(tropeline, tab, opened, width):
    tropeline("detect", "examples/the-salt-road.txt", "--output", "story.html")
    tab.set_viewport_size({"width": width, "height": 700})
    opened("story.html")
    assert not tab.locator("#index").is_visible() and not tab.locator(".marked").count()
    tab.get_by_role("button", name="Chekhov").click()
    assert 0 < tab.locator(".marked", has_text="a single shell").bounding_box()["y"] < 700
    tab.locator("g", has_text="Edith").locator("circle").click()
    assert ["Edith" in text for text in tab.locator(".marked").all_inner_texts()] == [True]
    assert tab.evaluate("document.documentElement.scrollWidth") <= width


def test_a_batch_has_an_index_that_filters_by_trope_and_keeps_text_as_text(tropeline, tab, opened, story):
    with Path("examples/plots.csv").open("a", newline="") as file:
        csv.writer(file).writerows([(MARKUP, f"{story} {MARKUP}"), (f"empty {MARKUP}", "")])
    assert tropeline("detect", "examples/plots.csv", "--output", "all.html").code == 3
    opened("all.html")
    assert tab.locator("#index a").all_inner_texts() == ["007", "008", "009", MARKUP]
    assert MARKUP in tab.locator(".unread").inner_text()
    tab.locator("select").select_option("Big Bad")
    assert tab.locator("#index a").all_inner_texts() == [MARKUP]
    tab.locator("#index a").click()
    tab.locator(".marked", has_text="ruthless warlord").wait_for()
    assert MARKUP in tab.locator("article:visible .text").inner_text()
    tab.get_by_text("All stories").click()
    tab.locator("#index").wait_for()
