"""As a user would: an installed wheel, a new project, their own tags and stories, and the commands."""

import csv
import json
import shutil

import numpy as np
import pytest

from tests.pipeline.conftest import ROOT, Project
from tropeline import Detector, Orderer
from tropeline.core.files import read_json
from tropeline.core.tables import read_table
from tropeline.sources.gutenberg import read_book


@pytest.fixture(scope="module")
def own(initialised, tmp_path_factory):
    """The project, and what its run printed."""
    project = initialised.clone(tmp_path_factory.mktemp("own") / "project")
    project = Project(project.path, PYTHONPATH=initialised.environment["PYTHONPATH"])
    project.run(initialised.path.parent / "site/bin/tropeline", "init", ".")
    texts = read_table(initialised.path / "data/sample/crawl_tropes/films.parquet")["text"].tolist()
    rows = [
        (f"{n:03}", text, "; ".join(["Long" if len(text) % 2 else "SHORT", *["odd"] * (n % 3 == 0)]))
        for n, text in enumerate(texts)
    ]
    with (project.path / "inputs/plots.csv").open("w", newline="", encoding="utf-16") as file:
        copies = [(f"copy{n}", text.upper(), "odd") for n, text in enumerate(texts[:9])]
        csv.writer(file, delimiter="\t").writerows(
            [("ID", "Plot", "Tags"), *rows, *copies, ("x", f"{texts[0]} Ann runs.", "Once")]
        )
    (project.path / "inputs/stories").mkdir()
    for book in (project.path / "inputs/sample/mirror").glob("gutenberg*/**/*.txt"):
        (project.path / "inputs/stories" / book.name).write_text("\n".join(read_book(book).paragraphs))
    project.set_params(
        {
            "profiles.sample.crawl_tropes": {"source": "file", "synopses": "inputs/plots.csv"},
            "profiles.sample.crawl_gutenberg": {"folder": "inputs/stories"},
            "train_tropes.best": {"model": "best"},
            "audit_tropes": ["best"],
            "train_order": {"best": {"model": "best"}},
        }
    )
    return project, project.run("dvc", "repro")


def test_rare_tags_and_duplicates_are_reported_before_training(own):
    project, log = own
    before = log[: log.index("Running stage 'train_")]
    assert "Too rare to learn" in before and "Once" in before and "same text in a later split" in before
    assert "note" not in project.read("metrics/sample/tropes/best.json")["runs"][0]
    assert 0 <= project.read("metrics/sample/audit/best.json")["calibration_error"] <= 100
    assert -100 <= project.read("metrics/sample/order/best.json")["sequences"]["tau"] <= 100


@pytest.mark.parametrize("row", ["best", "mulcom", "tfidf"])
def test_a_trained_detector_gives_raw_texts_the_scores_that_the_pipeline_did(own, row):
    folder = own[0].path / "models/sample/tropes" / row
    scored = read_table(folder / "scores.parquet").query("split == 'test'")
    texts = read_table(own[0].path / "data/sample/crawl_tropes/films.parquet").set_index("id")["text"]
    detector, names = Detector.from_pretrained(folder), read_json(folder / "config.json")["tropes"]
    assert sorted(names) == ["Long", "SHORT", "odd"]
    for scores, detection in zip(scored["scores"], detector.detect_many(texts[scored["film"]]), strict=True):
        expected = dict(zip(names, detector.card.calibration(np.array(scores)), strict=True))
        assert {trope.name: trope.probability for trope in detection.ranking} == pytest.approx(
            expected, abs=1e-3
        )
        assert any(trope.evidence for trope in detection.ranking)


def test_a_trained_orderer_gives_the_scores_that_the_pipeline_did(own):
    folder = own[0].path / "models/sample/order/best"
    pairs = read_table(own[0].path / "data/sample/pairs/pairs.parquet").query("split == 'test'")
    found = Orderer.from_pretrained(folder).precedes_many(zip(pairs["first"], pairs["second"], strict=True))
    expected = read_table(folder / "scores.parquet").query("split == 'test'")["probability"]
    assert list(found) == pytest.approx(expected.tolist(), abs=1e-3)


@pytest.mark.parametrize(
    ("command", "key"), [("detect", "tropes"), ("characters", "characters"), ("order", "order")]
)
def test_the_wheel_has_each_commands_weights(initialised, tmp_path, command, key):
    shutil.copy(ROOT / "examples/the-salt-road.txt", tmp_path / "story.txt")
    user = Project(tmp_path, PYTHONPATH=initialised.environment["PYTHONPATH"])
    assert json.loads(
        user.run(initialised.path.parent / "site/bin/tropeline", command, "story.txt", "--format", "json")
    )[key]
