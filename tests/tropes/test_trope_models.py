from dataclasses import replace

import numpy as np
import pytest
import torch

from tropeline.features.bags import Bags, write_bags
from tropeline.features.store import Store, write_store
from tropeline.training.loop import Training
from tropeline.tropes.batches import collate
from tropeline.tropes.dataset import Features, Films
from tropeline.tropes.models import mulcom, prior, tfidf
from tropeline.tropes.scoring import mean_average_precision

CONFIG = mulcom.Config(
    streams=["word", "sentence", "relation"],
    width=16,
    reasoning_steps=2,
    heads=2,
    dropout=0,
    stream_dropout=0,
    bert_stream_rate=1,
    positive_weight=2,
    training=Training(epochs=15, batch_size=8, learning_rate=0.02, patience=15),
)


@pytest.fixture(scope="module")
def films(tmp_path_factory):
    """Trope 0 shows in a word, trope 1 in a sentence and trope 2 in an edge. Film "bare" has little."""
    folder, rng = tmp_path_factory.mktemp("features"), np.random.default_rng(0)
    labels = rng.random((120, 3)) < 0.4
    bags, graphs = {"bare": {}}, {}
    blocks = {"sentences": {"bare": np.ones((1, 8))}, "nodes": {"bare": np.ones((0, 8))}}
    blocks["edges"] = {"bare": np.ones((0, 8))}
    for film, (word, sentence, edge) in zip(map(str, range(120)), labels, strict=True):
        bags[film] = {int(n): 1 for n in rng.integers(1, 20, 4)} | ({0: 2} if word else {})
        graphs[film] = {(0, 1): [0], (1, 1): [1], (1, 2): [0]}
        for name, rows in {"sentences": rng.integers(2, 6), "nodes": rng.integers(3, 6), "edges": 3}.items():
            blocks[name][film] = rng.normal(size=(rows, 8))
        blocks["sentences"][film][-1, 0] += 10 * sentence
        blocks["edges"][film][0, 0] += 10 * edge
    write_bags(folder, list("abcdefghijklmnopqrst"), rng.normal(size=(20, 6)), bags)
    for name, rows in blocks.items():
        write_store(folder, name, {film: len(block) for film, block in rows.items()}, 8, rows.values())
    features = Features(Bags(folder), *(Store(folder, name) for name in blocks), graphs, {})
    texts = [f"Ann {'dies' if row[0] else 'lives'} and {'sings' if row[1] else 'sleeps'}" for row in labels]
    return [
        Films([str(n) for n in rows], [texts[n] for n in rows], ["A", "B", "C"], labels[rows], features)
        for rows in (range(90), range(90, 120))
    ]


def score_on(trope, films, trained):
    return mean_average_precision(films.labels[:, [trope]], trained.predict(films)[:, [trope]])


@pytest.mark.parametrize(("stream", "trope"), [("word", 0), ("sentence", 1), ("relation", 2)])
def test_each_stream_learns_the_trope_that_only_it_can_see(films, stream, trope):
    only_that = [replace(split, tropes=["A"], labels=split.labels[:, [trope]]) for split in films]
    trained = mulcom.train(*only_that, replace(CONFIG, streams=[stream]), seed=0)
    assert score_on(0, only_that[1], trained) > 90


def test_a_films_scores_do_not_depend_on_its_batch_even_without_characters_or_known_words(films):
    features, ids = films[0].features, ["0", "bare", "1", "2"]
    network = mulcom.MulCom(3, torch.randn(20, 6), 8, CONFIG).eval()
    together = network(collate(features, ids, torch.device("cpu")))
    alone = torch.cat([network(collate(features, [film], torch.device("cpu"))) for film in ids])
    torch.testing.assert_close(together, alone)


def test_a_batch_without_characters_can_be_trained_on(films):
    network = mulcom.MulCom(3, torch.randn(20, 6), 8, CONFIG)
    network(collate(films[0].features, ["bare"], torch.device("cpu"))).sum().backward()
    assert all(p.grad.isfinite().all() for p in network.parameters() if p.grad is not None)


def test_counting_a_word_equals_repeating_it(films):
    network = mulcom.MulCom(3, torch.randn(20, 6), 8, CONFIG).eval()
    batch = collate(films[0].features, ["0"], torch.device("cpu"))
    counted = batch._replace(words=torch.tensor([[4, 7]]), word_counts=torch.tensor([[3, 1]]))
    repeated = batch._replace(words=torch.tensor([[4, 7, 4, 4]]), word_counts=torch.ones(1, 4))
    torch.testing.assert_close(network(counted), network(repeated))


def test_prior_is_the_training_frequency(films):
    assert (prior.train(*films, prior.Config(), 0).predict(films[1]) == films[0].labels.mean(axis=0)).all()


def test_tfidf_learns_from_the_words_of_training_films_alone(films):
    validation = replace(films[1], texts=[f"{text} unseen" for text in films[1].texts])
    trained = tfidf.train(films[0], validation, tfidf.Config(2, 0.3, [1, 10]), 0)
    assert score_on(0, validation, trained) == score_on(1, validation, trained) == pytest.approx(100)
    assert "unseen" not in trained.vocabulary
