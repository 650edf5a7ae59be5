import numpy as np
import pandas as pd

from tropeline.order.dataset import Pairs
from tropeline.order.models import bert_features
from tropeline.order.scoring import accuracy
from tropeline.training.loop import Training


def pairs(seed):
    """Vectors that are nearly all alike, as [CLS] vectors are, with the order in a corner of them."""
    rows = pd.DataFrame({"pair": np.repeat(np.arange(65), 2), "in_order": [True, False] * 65})
    vectors = 5 + 0.01 * np.random.default_rng(seed).normal(size=(130, 8))
    vectors[:, 0] += 0.1 * rows["in_order"].to_numpy()
    return Pairs(rows, vectors, {})


def test_bert_features_learns_a_faint_signal():
    config = bert_features.Config(8, 0, Training(epochs=30, batch_size=16, learning_rate=0.01, patience=30))
    trained = bert_features.train(pairs(0), pairs(1), config, seed=0)
    assert accuracy(pairs(2).labels, trained.predict(pairs(2))) > 95
