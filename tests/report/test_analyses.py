"""The numbers that the report stage finds in the tiny run."""

import shutil

import pandas as pd
import pytest

from tests.evaluation.tiny_run import MARKUP, save
from tropeline.core.errors import TropelineError
from tropeline.core.files import read_json
from tropeline.core.tables import read_table
from tropeline.evaluation.analyses.datasets import occurrence, overlaps


@pytest.fixture(scope="module")
def analyses(reported):
    return read_json(reported / "analyses.json")


def test_rows_follow_the_papers_table_and_those_not_run_are_named(analyses):
    assert list(analyses["tropes"]["rows"]) == ["bert_frozen", "bert_finetuned", "mulcom", "mulcom_top1"]
    assert analyses["not_run"] == {"tropes": ["rrn"], "order": []}


def test_data_statistics(analyses):
    test = analyses["films"]["synopses"]["test"]
    assert test["tropes"][:4] == [1, 30 / 24, 0, 4]
    assert test["tokens"] == [16, 16, 16, 16, 0]  # Ann 's < b > secret < / b > is out . Bob runs .
    assert test["characters"][:4] == [0, 0.17, 0, 3]  # a film without a cast counts as 0
    assert test["mentions"][3] == 13
    assert analyses["films"]["occurrence"]["train"][:4] == [29.17, 31.25, 16.67, 50]
    assert analyses["pairs"] == {
        **{"train": 4, "validation": 0, "test": 2},
        **{"paragraphs": 2, "tokens": (12 + 3) / 2, "sentences": (3 + 1) / 2},
    }


def test_pairs_of_tropes_rank_by_intersection_over_union_and_by_lift(analyses):
    found = analyses["films"]["overlaps"]
    assert [pair["iou"] for pair in found["iou"]] == [50, 50, 33.33, 25, 25, 16.67]
    assert [pair["lift"] for pair in found["lift"]] == [3, 2, 2, 2, 1, 1]
    assert found["iou"][0]["tropes"] == ["Big Bad", MARKUP]
    assert [pair for pair in found["published"] if "iou" in pair] == [
        {"tropes": ["The Reveal", "Red Herring"], "iou": 50, "iou_rank": 1, "lift": 3, "lift_rank": 1}
    ]


def test_tropes_that_never_meet_make_no_pair():
    found = overlaps(pd.DataFrame({"a": [True, False], "b": [False, True], "c": False}))
    assert found["iou"] == found["lift"] == []


def test_a_label_that_a_split_lacks_occurs_in_none_of_its_films():
    films = pd.DataFrame(
        {"split": ["train", "train", "validation", "test"], "tropes": [["a"], [], [], ["b"]]}
    )
    assert occurrence(films) == {
        "train": [25, 25, 0, 50, 25],
        "validation": [0, 0, 0, 0, 0],
        "test": [50, 50, 0, 100, 50],
    }


def test_scores_by_trope_and_by_category(analyses):
    tropes = analyses["tropes"]
    assert tropes["by_trope"]["bert_frozen"] == {"f1": [100, 100, 50, 0], "map": [100, 100, 33.33, 16.67]}
    # Plot, then Trait. Plot has 8 hits of 24 guesses and 12 labels.
    assert tropes["by_category"]["bert_frozen"] == {"f1": [44.44, 100], "map": [25, 100]}
    # A film's one guess is its first true trope, or else Big Bad: 12 hits of 20 guesses.
    assert tropes["by_trope"]["mulcom_top1"]["f1"] == [75, 0, 66.67, 0]


def test_easy_tropes_go_by_their_worst_row_and_hard_ones_by_their_best(analyses):
    difficulty = analyses["tropes"]["difficulty"]
    assert difficulty["rows"] == ["bert_frozen", "bert_finetuned", "mulcom"]
    assert list(difficulty["easiest"]["ours"].items())[2:] == [("Red Herring", 50), ("The Reveal", 0)]
    assert set(difficulty["hardest"]["ours"].values()) == {100}
    assert difficulty["easiest"]["published"]["Big Bad"] == 100
    assert difficulty["easiest"]["published"]["Foreshadowing"] is None


def test_the_duel_lists_the_tropes_won_by_the_margin(analyses):
    assert analyses["tropes"]["duel"] == {
        "mulcom": {"The Reveal": 100, "Red Herring": 50},
        "bert_finetuned": {},
    }


def test_the_papers_claims_are_tested_where_both_rows_ran(analyses):
    claims = {tuple(claim["rows"]): claim["f1"] for claim in analyses["tropes"]["claims"]}
    assert len(claims) == 3
    lead = claims["mulcom", "bert_frozen"]
    assert (lead["gap"], lead["real"]) == (27.78, True)  # 100 less 2 x 26 / (42 + 30)
    assert claims["bert_finetuned", "bert_frozen"] == {"gap": 0, "interval": [0, 0], "p": 1, "real": False}


def test_a_row_on_the_leaky_split_is_never_the_best_nor_in_a_test(analyses):
    order = analyses["order"]
    assert (order["best"], order["leaks"]) == ("bert_128", {"bert_30_paper_split": "bert_30"})
    tests = [(test["rows"], test["accuracy"]["gap"]) for test in order["claims"] + order["against_best"]]
    assert tests == [(["bert_128", "bert_30"], 10), (["bert_30", "bert_128"], -10)]


def test_attention(analyses):
    attention = analyses["attention"]
    assert attention["streams"]["names"] == ["word", "relation"]
    assert attention["streams"]["by_trope"]["Big Bad"] == [75, 25]
    assert attention["words"] == {"Big Bad": {"villain": 100, MARKUP: 25}}
    (graph,) = attention["graphs"]  # the others repeat its film or its trope, or have no cast
    assert (graph["trope"], graph["names"]) == ("Big Bad", [MARKUP, "Cy", "Ann"])
    assert (graph["attention"], graph["mentions"], graph["edges"]) == ([60, 20, 10], [3, 1, 9], [[2, 0, 2]])


@pytest.mark.parametrize(
    ("row", "message"), [("tropes/bert_frozen", "another corpus"), ("order/bert_128", "other pairs")]
)
def test_a_row_tested_on_other_data_is_refused(evaluated, run_report, tmp_path, row, message):
    root = shutil.copytree(evaluated, tmp_path / "copy")
    scores = root / "models" / "tiny" / row / "scores.parquet"
    save(scores, read_table(scores)[:-1])
    with pytest.raises(TropelineError, match=message):
        run_report(root)
