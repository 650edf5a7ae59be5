from dataclasses import replace

import numpy as np
import pytest
import torch

from tropeline.features.encoder import Encoder
from tropeline.features.pretrained import Pretrained
from tropeline.features.store import Store, write_store
from tropeline.training.loop import Training
from tropeline.tropes.attended import attended_words
from tropeline.tropes.emotions import EMOTIONS, emotion_flow, read_lexicon
from tropeline.tropes.models import bert_finetuned, bert_frozen, folk, mulcom, prior, tfidf
from tropeline.tropes.pooling import Classifier
from tropeline.tropes.scoring import mean_average_precision

TRAINING = Training(epochs=15, batch_size=8, learning_rate=0.02, patience=4)
MULCOM = mulcom.Config(
    streams=["word"],
    width=16,
    reasoning_steps=2,
    heads=2,
    dropout=0,
    stream_dropout=0,
    bert_stream_rate=1,
    positive_weight=2,
    training=replace(TRAINING, patience=15),
)
FROZEN = bert_frozen.Config(width=16, dropout=0, positive_weight=2, training=TRAINING)
FINETUNED = bert_finetuned.Config(
    classifier=FROZEN,
    tuned_paragraphs=2,
    token_budget=None,
    tune_word_embeddings=False,
    dropout=0,
    training=Training(epochs=2, batch_size=16, learning_rate=0.001, patience=2),
)
FOLK = folk.Config(
    max_tokens=6,
    max_words=10,
    dimensions=8,
    filter_widths=[2, 3],
    filters=8,
    segments=4,
    emotion_width=4,
    dense=[16],
    dropout=0,
    positive_weight=2,
    training=TRAINING,
)


def score_on(trope, films, trained):
    return mean_average_precision(films.labels[:, [trope]], trained.predict(films)[:, [trope]])


def with_trope(trope, splits):
    return [replace(split, tropes=["A"], labels=split.labels[:, [trope]]) for split in splits]


@pytest.mark.parametrize(("stream", "trope"), [("word", 0), ("sentence", 1), ("relation", 2)])
def test_each_stream_learns_the_trope_that_only_it_can_see(splits, stream, trope):
    training, validation = with_trope(trope, splits)
    trained = mulcom.train(training, validation, replace(MULCOM, streams=[stream]), seed=0)
    assert score_on(0, validation, trained) > 90


def test_a_word_is_most_attended_for_its_share_of_attention_and_not_for_being_frequent(splits):
    films = with_trope(0, splits)[0]
    bags = (films.features.words[film] for film in films.ids)
    weights = (counts * np.where(words == 5, 3, 1) for words, counts in bags)
    first, second, *_ = attended_words(films, (one[None] / one.sum() for one in weights)).to_pylist()
    assert first["word"] == "f"
    assert first["attention"] > 2 > 1.01 > second["attention"]


def test_prior_is_the_training_frequency(splits):
    assert (prior.train(*splits, prior.Config(), 0).predict(splits[1]) == splits[0].labels.mean(axis=0)).all()


def test_tfidf_learns_from_the_words_of_training_films_alone(splits):
    validation = replace(splits[1])
    vars(validation)["texts"] = [f"{text} unseen" for text in splits[1].texts]
    trained = tfidf.train(splits[0], validation, tfidf.Config(2, 0.3, [1, 10]), 0)
    assert score_on(0, validation, trained) == score_on(1, validation, trained) == pytest.approx(100)
    assert "unseen" not in trained.vocabulary


def test_frozen_bert_learns_from_the_paragraphs_vectors(splits):
    training, validation = with_trope(1, splits)
    features = replace(training.features, made_with={"encoder": {}})
    trained = bert_frozen.train(replace(training, features=features), validation, FROZEN, 0)
    assert score_on(0, validation, trained) > 90


def test_fine_tuning_moves_the_encoder_and_learns_from_the_text(splits, tiny_encoder, tmp_path):
    name, encoder = str(tiny_encoder), Encoder.from_pretrained(str(tiny_encoder))
    texts = (pair for split in splits for pair in zip(split.ids, split.texts, strict=True))
    write_store(tmp_path, "paragraphs", ((film, encoder.encode([text])) for film, text in texts))
    features = replace(
        splits[0].features, paragraphs=Store(tmp_path, "paragraphs"), made_with={"encoder": {"name": name}}
    )
    training, validation = (replace(split, features=features) for split in with_trope(0, splits))
    trained = bert_finetuned.train(training, validation, FINETUNED, 0)
    assert score_on(0, validation, trained) > 90
    before = Pretrained(name).load()[0].state_dict()
    moved = {key for key in before if (before[key].numpy() != trained.weights[f"encoder.{key}"]).any()}
    assert "encoder.layer.0.output.dense.weight" in moved
    assert "embeddings.word_embeddings.weight" not in moved


def test_fine_tuning_keeps_as_little_for_a_long_film_as_for_a_short_one_and_reads_it_all(tiny_encoder):
    encoder, tokenizer = Pretrained(str(tiny_encoder)).load()
    network = bert_finetuned.Tuned(
        encoder, Classifier(torch.randn(4, 33), np.eye(4, 3, dtype=bool), FROZEN), FINETUNED
    )

    def numbers_kept_for_backward(paragraphs):
        kept = []
        with torch.autograd.graph.saved_tensors_hooks(lambda t: kept.append(t.numel()), lambda _: None):
            network([tokenizer.texts(["ann ran the end " * 10] * paragraphs)])
        return sum(kept)

    assert numbers_kept_for_backward(200) < 1.1 * numbers_kept_for_backward(2)
    film = tokenizer.texts([f"ann {number}" for number in range(9)])
    torch.testing.assert_close(network([film]), network([film[::-1], film[:1]])[:1])


@pytest.mark.parametrize("fasttext", [None, folk.FastTextSettings(window=2, epochs=1)])
def test_folk_learns_from_the_words(splits, fasttext):
    training, validation = with_trope(0, splits)
    trained = folk.train(training, validation, replace(FOLK, fasttext=fasttext), 0)
    assert score_on(0, validation, trained) > 90


def test_folks_pooling_is_a_plain_convolution_and_ignores_padding():
    torch.manual_seed(0)
    layer = folk.Convolutions(torch.randn(10, 8), FOLK)
    short, long = np.array([3, 1, 4]), np.arange(200) % 10 + 1
    padded = torch.nn.functional.pad(layer.vectors[short - 1], (0, 0, 3, 3))
    plain = [
        torch.stack([filters(padded[at : at + width].flatten()) for at in range(10 - width)]).amax(0).relu()
        for width, filters in zip(FOLK.filter_widths, layer.filters, strict=True)
    ]
    torch.testing.assert_close(layer([short])[0], torch.cat(plain))
    torch.testing.assert_close(layer([long, short])[1], torch.cat(plain))


def test_folk_tells_long_texts_apart_by_more_than_what_they_share():
    torch.manual_seed(0)
    network, rng = folk.Folk(torch.randn(500, 8), np.eye(3, dtype=bool), FOLK), np.random.default_rng(0)
    films = [folk.Film(rng.integers(1, 500, 1500), rng.random((4, 10))) for _ in range(16)]
    seen = []
    network.dense[1].register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0]))
    network(films)
    assert seen[0].mean(dim=0).abs().max() < 0.01
    assert seen[0].std(dim=0).median() > 0.9
    torch.testing.assert_close(network.eval()(films[:1]), network(films)[:1])


def test_the_emotion_flow_follows_the_story():
    flow = emotion_flow("the wedding the the the murder".split(), read_lexicon() | {"wedding": ["joy"]}, 3)
    assert flow[0, EMOTIONS.index("joy")] == 1
    assert not flow[1].any()
    assert flow[2, EMOTIONS.index("fear")] > 0
    assert flow[2].sum() == pytest.approx(1)
