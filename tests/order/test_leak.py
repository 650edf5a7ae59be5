from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tropeline.core.errors import TropelineError
from tropeline.core.tables import SPLITS, write_table
from tropeline.features.store import Store, write_store
from tropeline.order.dataset import paper_split, read_pairs
from tropeline.order.models import lookup
from tropeline.order.pairs import PAIRS, both_orders
from tropeline.order.scoring import accuracy

COUNT = 2000


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Reads a table whose splits are interleaved. A row's vector is its pair's number and its label."""
    folder = tmp_path_factory.mktemp("pairs")
    books = np.arange(COUNT) % 3
    pairs = pd.DataFrame({"row": np.arange(COUNT), "book": books, "split": np.array(SPLITS)[books]})
    texts = pd.Series([f"Paragraph {number}." for number in range(COUNT + 1)])
    table = both_orders(pairs.assign(author=books.astype(str)), texts)
    write_table(folder / "table.parquet", table, PAIRS)
    blocks = {split: table[table["split"] == split][["pair", "in_order"]].to_numpy(float) for split in SPLITS}
    write_store(folder, "pairs", blocks.items())
    stored, no_runs = Store(folder, "pairs"), table[:0]
    return lambda split, seed=0: read_pairs(folder / "table.parquet", stored, {}, split, seed, no_runs)


def look_up(splits, seed=0):
    return lookup.train(splits["train"], splits["validation"], lookup.Config(), seed).predict


@pytest.mark.parametrize(("split", "expected"), [("author", 50), ("paper", 95)])
def test_only_the_papers_split_leaks(read, split, expected):
    splits = read(split)
    score = accuracy(splits["test"].labels, look_up(splits)(splits["test"]))
    assert score == pytest.approx(expected, abs=3)


def test_the_coin_depends_on_the_seed_and_not_on_the_batch(read):
    splits = read("author")
    test = splits["test"]
    scores = look_up(splits)(test)
    assert np.array_equal(look_up(splits)(replace(test, rows=test.rows[::-3])), scores[::-3])
    assert not np.array_equal(look_up(splits, seed=1)(test), scores)


def test_the_papers_split_deals_out_every_row_and_validation_hides_no_mirror_image(read):
    rows = {name: pairs.rows for name, pairs in read("paper").items()}
    assert [len(rows[name]) for name in SPLITS] == [3400, 200, 400]
    assert not pd.concat(rows).duplicated(["pair", "in_order"]).any()
    assert all((rows[name]["split"] == name).all() for name in SPLITS)
    assert not rows["validation"]["pair"].isin(rows["test"]["pair"]).any()


def test_the_seed_decides_the_papers_split(read):
    once, again, other = (list(read("paper", seed)["test"].rows.index) for seed in (0, 0, 1))
    assert once == again != other


@pytest.mark.parametrize("split", ["author", "paper"])
def test_each_row_finds_its_vector_on_disk(read, split):
    for pairs in read(split).values():
        assert isinstance(pairs.stored.base, np.memmap)
        vectors = pairs.vectors(np.arange(len(pairs.rows)))
        assert np.array_equal(vectors, pairs.rows[["pair", "in_order"]].to_numpy(float))


def test_too_few_rows_for_the_papers_split_are_refused():
    with pytest.raises(TropelineError, match="6 rows are too few"):
        paper_split(np.arange(3).repeat(2), seed=0)
