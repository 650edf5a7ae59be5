from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch

from tropeline.features.encoder import Encoder
from tropeline.features.pretrained import Pretrained, Tokenizer
from tropeline.order.batches import paired_batches
from tropeline.order.dataset import Pairs
from tropeline.order.models import bert_features, bert_finetuned, lstm
from tropeline.order.scoring import accuracy
from tropeline.order.vocabulary import UNKNOWN, Vocabulary
from tropeline.training.loop import Training

TRAINING = Training(epochs=6, batch_size=8, learning_rate=0.01, patience=6)
FROZEN = bert_features.Config(16, 0.1, replace(TRAINING, epochs=20))
FINETUNING = bert_finetuned.Config(
    None, False, 0.1, replace(TRAINING, learning_rate=0.002), FROZEN, max_tokens=20
)


def pairs(seed, count=65):
    """The later paragraph says `end` near both of its edges. Every seventh row is missing, so some pairs
    have one order. The vectors are nearly all alike, as [CLS] vectors are, with the order in a corner."""
    rng = np.random.default_rng(seed)

    def paragraph(word):
        middle = [f"Ann {' '.join(rng.choice(['bob', 'the'], rng.integers(1, 4)))}." for _ in range(3)]
        return " ".join([f"The {word}.", *middle[: rng.integers(4)], f"The {word}."])

    rows = []
    for pair in range(count):
        earlier, later = paragraph("ran"), paragraph("end")
        rows += [(pair, earlier, later, True), (pair, later, earlier, False)]
    table = pd.DataFrame(rows, columns=["pair", "first", "second", "in_order"])
    vectors = 5 + 0.01 * rng.normal(size=(len(table), 8))
    vectors[:, 0] += 0.1 * table["in_order"].to_numpy()
    return Pairs(table[table.index % 7 > 0], vectors, {})


@pytest.fixture(scope="module")
def encoded(tiny_encoder):
    """Gives pairs with the vectors of a real encoder."""
    encoder = Encoder.from_pretrained(str(tiny_encoder))

    def encoded(*arguments):
        rows = pairs(*arguments).rows.reset_index(drop=True)
        vectors = encoder.encode_pairs(rows[["first", "second"]].to_numpy().tolist(), 20)
        return Pairs(rows, vectors, {"encoder": {"name": str(tiny_encoder)}})

    return encoded


@pytest.fixture(scope="module", params=["lstm", "lstm_gated_cnn", "bert_features", "bert_finetuned"])
def train(request, encoded):
    model, config = {
        "lstm": (lstm, lstm.Config(20, 16, 0.1, TRAINING)),
        "lstm_gated_cnn": (lstm, lstm.Config(20, 16, 0.1, TRAINING, gated_cnn=3)),
        "bert_features": (bert_features, FROZEN),
        "bert_finetuned": (bert_finetuned, FINETUNING),
    }[request.param]
    made = encoded if model is bert_finetuned else pairs
    return lambda seed, count=65: model.train(made(0, count), made(1), config, seed)


@pytest.fixture(scope="module")
def trained(train):
    return train(seed=0)


def test_a_model_learns_a_planted_signal(trained):
    assert accuracy(pairs(2).labels, trained.predict(pairs(2))) > 95


def test_a_score_does_not_depend_on_its_batch_or_padding(trained):
    test = pairs(2, count=8)
    alone = [trained.predict(replace(test, rows=test.rows.iloc[[row]]))[0] for row in range(len(test.rows))]
    tolerance = 0.02 if torch.cuda.is_available() else 1e-5
    np.testing.assert_allclose(alone, trained.predict(test), atol=tolerance)


def test_the_seed_decides_the_weights(train):
    once, again, other = (
        [array.tobytes() for array in train(seed, count=4).weights.values()] for seed in (0, 0, 1)
    )
    assert once == again != other


def test_a_model_trains_on_a_batch_of_one_row(train):
    assert np.isfinite(train(seed=0, count=1).predict(pairs(2))).all()


def test_batches_hold_every_row_once_and_never_part_a_pair():
    training = pairs(0)
    training = replace(training, rows=training.rows.sample(frac=1, random_state=0))
    batches = paired_batches(np.random.default_rng(0), training, 8)
    assert sorted(np.concatenate(batches)) == list(range(len(training.rows)))
    assert sorted(training.rows["pair"].iloc[rows].nunique() for rows in batches) == [1] + [8] * 8


@pytest.mark.parametrize("kernel", [1, 3, 6])
@torch.no_grad()
def test_the_gated_cnn_matches_a_plain_reference(kernel):
    texts = ["Ann ran. Bob ran too! The end came. Ann wept.", "Bob wept.", "The end. Ann ran far away."]
    vocabulary, width = Vocabulary(texts, 20), 4
    paragraphs = [vocabulary.number(text, by_sentence=True) for text in texts]
    torch.manual_seed(0)
    network = lstm.Network(len(vocabulary.words), lstm.Config(20, width, 0, TRAINING, kernel))
    (w, v), (b, c) = (parameter.split(width) for parameter in network.gated_cnn.convolution.parameters())

    def reference(paragraph):
        state, sentences, gated = None, [], []
        for word in paragraph.words:
            _, state = network.lstm(network.embedding.weight[word][None], state)
            if vocabulary.words[word] in ".!":
                sentences.append(state[0][0])
        for last in range(len(sentences)):
            value, gate = b, c
            for back in range(min(kernel, last + 1)):
                value = value + w[:, :, -1 - back] @ sentences[last - back]
                gate = gate + v[:, :, -1 - back] @ sentences[last - back]
            gated.append(value * gate.sigmoid())
        return torch.stack(gated).amax(dim=0)

    torch.testing.assert_close(network.encode(paragraphs), torch.stack(list(map(reference, paragraphs))))


def test_the_vocabulary_holds_the_most_frequent_training_words_only():
    validation = pairs(1)
    validation = replace(validation, rows=validation.rows.assign(first="Zebra " * 50))
    trained = lstm.train(pairs(0), validation, lstm.Config(2, 4, 0, replace(TRAINING, epochs=1)), seed=0)
    assert set(trained.vocabulary) == {UNKNOWN, ".", "the"}


@pytest.mark.parametrize("by_sentence", [False, True])
def test_an_empty_paragraph_is_one_unknown_word(by_sentence):
    words, ends = Vocabulary(["Ann ran."], 5).number(" ", by_sentence)
    assert (words.tolist(), ends.tolist()) == ([0], [0])


def spy(monkeypatch, owner, name):
    """The first argument of each call to a method."""
    calls, method = [], getattr(owner, name)

    def recording(self, first, *rest, **named):
        calls.append(first)
        return method(self, first, *rest, **named)

    monkeypatch.setattr(owner, name, recording)
    return calls


def test_the_lstm_encodes_a_paragraph_once_for_both_orders(monkeypatch):
    both_orders = replace(pairs(0), rows=pairs(0).rows.query("pair == 1"))
    encoded = spy(monkeypatch, lstm.Network, "encode")
    lstm.train(both_orders, both_orders, lstm.Config(20, 4, 0, replace(TRAINING, epochs=1)), seed=0)
    assert [len(paragraphs) for paragraphs in encoded] == [2, 2]


@pytest.mark.parametrize(("budget", "least", "most"), [(1, 1, 16), (1000, 35, 50), (None, 111, 111)])
def test_fine_tuning_keeps_to_its_token_budget(monkeypatch, encoded, budget, least, most):
    splits, read = (encoded(0), encoded(1)), spy(monkeypatch, Tokenizer, "pairs")
    config = replace(FINETUNING, token_budget=budget, training=replace(TRAINING, epochs=1))
    bert_finetuned.train(*splits, config, seed=0)
    assert least <= sum(len(batch) for batch in read[:-1]) <= most  # the last call is validation's


def test_fine_tuning_reuses_the_best_epochs_validation_scores(monkeypatch, encoded):
    training, validation, read = encoded(0), encoded(1), spy(monkeypatch, Encoder, "encode_pairs")
    scores = iter([60, 70, 50])
    monkeypatch.setattr(bert_finetuned, "accuracy", lambda *_: next(scores))
    config = replace(FINETUNING, training=replace(TRAINING, epochs=3))
    trained = bert_finetuned.train(training, validation, config, seed=0)
    remembered = trained.predict(validation)
    assert len(read) == len(trained.history)
    np.testing.assert_array_equal(remembered, trained.predict(pairs(1)))


@pytest.mark.parametrize("tuned", [False, True])
def test_word_embeddings_are_tuned_only_on_request(encoded, tiny_encoder, tuned):
    config = replace(FINETUNING, tune_word_embeddings=tuned, training=replace(TRAINING, epochs=1))
    after = bert_finetuned.train(encoded(0), encoded(1), config, seed=0).weights
    before = Pretrained(str(tiny_encoder)).load()[0].get_input_embeddings().weight.detach().numpy()
    assert np.array_equal(before, after["encoder.embeddings.word_embeddings.weight"]) != tuned
