import csv
from pathlib import Path

import pytest

from tropeline import Orderer, TropelineError

SHUFFLED = "examples/shuffled.txt"


def test_the_order_is_printed_with_its_doubtful_joins(tropeline):
    paragraphs = Path(SHUFFLED).read_text().strip().split("\n\n")
    [record] = tropeline("order", SHUFFLED, "--format", "json").records
    assert sorted(record["order"]) == [0, 1, 2, 3]
    shown = " ".join(tropeline("order", SHUFFLED).out.split())
    places = [shown.index(paragraphs[number]) for number in record["order"]]
    assert places == sorted(places)
    assert shown.count("doubtful join") == sum(join["doubtful"] for join in record["joins"])
    assert Orderer.from_pretrained().order(paragraphs[::-1]).paragraphs == [
        paragraphs[n] for n in record["order"]
    ]


def test_swapping_a_pair_gives_one_minus_the_probability_and_every_row_has_a_line(tropeline):
    with Path("examples/pairs.csv").open() as file:
        header, pair, _ = csv.reader(file)
    with Path("pairs.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header, pair, ["Ann runs.", ""], pair[::-1]])
    ran = tropeline("order", "--pairs", "pairs.csv", "--format", "json")
    forward, faulty, backward = (record["probability"] for record in ran.records)
    assert (ran.code, faulty) == (3, None)
    assert forward > 0.5 and forward + backward == pytest.approx(1, abs=1e-12)


def test_one_paragraph_is_its_own_order_and_too_many_are_refused(tropeline):
    assert tropeline("order", "--format", "json", stdin="Ann runs.").records[0]["order"] == [0]
    ran = tropeline("order", stdin="Ann runs.\n\n" * 41)
    assert ran.code == 1 and "41 paragraphs, and the limit is 40" in ran.err


def test_a_bare_number_is_a_paragraph_and_a_row_of_stars_is_none(tropeline):
    [record] = tropeline(
        "order", "--format", "json", stdin="1984\n\nAnn runs.\n\n* * *\n\nShe stops."
    ).records
    assert sorted(record["order"]) == [0, 1, 2]


def test_the_pairs_before_a_bad_one_are_answered():
    answers = Orderer.from_pretrained().precedes_many([("Ann runs.", "She stops."), ("Ann runs.", " ")])
    assert 0 < next(answers) < 1
    with pytest.raises(TropelineError, match="empty"):
        next(answers)
