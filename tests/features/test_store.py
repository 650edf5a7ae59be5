import numpy as np

from tropeline.features.edges import edge_vectors
from tropeline.features.store import Store, write_store


def test_each_key_gets_its_rows_back_in_half_precision(tmp_path):
    rows = np.array([[1, 2], [3, 4], [1e9, 0.1]])
    write_store(tmp_path, "things", [("a", rows[:1]), ("none", rows[:0]), ("b", rows[1:2]), ("b", rows[2:])])
    store = Store(tmp_path, "things")
    assert store["a"].tolist() == [[1, 2]]
    assert store["none"].shape == (0, 2)
    assert store["b"].tolist() == [[3, 4], [65504, np.float16(0.1)]]
    assert isinstance(store.vectors.base, np.memmap)


def test_a_store_may_be_empty(tmp_path):
    write_store(tmp_path, "things", [("a", np.ones((0, 2)))])
    assert Store(tmp_path, "things")["a"].shape == (0, 2)


def test_integers_stay_exact(tmp_path):
    write_store(tmp_path, "things", [("a", np.array([[70_001, 3]]))])
    assert Store(tmp_path, "things")["a"].tolist() == [[70_001, 3]]


def test_an_edge_is_the_sum_of_its_sentences():
    sentences = np.array([[1, 0], [0, 2], [4, 4]], dtype=np.float16)
    assert edge_vectors({(0, 0): [1], (0, 1): [0, 2]}, sentences).tolist() == [[0, 2], [5, 4]]
    assert edge_vectors({}, sentences).shape == (0, 2)
