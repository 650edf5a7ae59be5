import subprocess
import sys
from itertools import product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoModel, AutoTokenizer

from tropeline.core.errors import TropelineError
from tropeline.features import Encoder
from tropeline.features.int8 import Int8Linear
from tropeline.features.packed import PackedBert
from tropeline.features.padded import padded
from tropeline.features.pretrained import Pretrained
from tropeline.features.windows import around_join, batch_by_length, split_evenly
from tropeline.hardware import has_int8

SENTENCES = ["Ann ran.", "Bob ran to the end of the long road, and Ann ran.", "", "The end."]


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return Encoder.from_pretrained(str(tiny_encoder))


@pytest.fixture(params=["packed", "padded"])
def exact_encoder(request, tiny_encoder, monkeypatch):
    """Each path, as on a CPU with neither int8 nor half precision."""
    monkeypatch.setattr("tropeline.features.encoder.has_int8", lambda: False)
    monkeypatch.setattr("tropeline.features.padded.half_precision", lambda device: torch.float32)
    monkeypatch.setattr(PackedBert, "fits", lambda config: request.param == "packed")
    return Encoder(*Pretrained(str(tiny_encoder)).load(), torch.device("cpu"))


def plain_states(folder, *texts):
    with torch.no_grad():
        inputs = AutoTokenizer.from_pretrained(folder)(*texts, return_tensors="pt")
        return AutoModel.from_pretrained(folder)(**inputs).last_hidden_state[0].numpy()


def test_rows_are_the_mean_token_vectors_in_the_order_given(encoder, exact_encoder, tiny_encoder):
    expected = np.array([plain_states(tiny_encoder, sentence).mean(axis=0) for sentence in SENTENCES])
    np.testing.assert_allclose(exact_encoder.encode(SENTENCES), expected, atol=1e-5)
    np.testing.assert_allclose(encoder.encode(SENTENCES), expected, atol=0.1)


@pytest.mark.skipif(not has_int8(), reason="the CPU has no int8 products")
def test_int8_is_faithful_on_a_real_encoder():
    name = "sentence-transformers/all-MiniLM-L6-v2"
    sentences = [*SENTENCES, "Mr. Okafor buys 12 camels in Zürich!", "Nobody knew why she had come. " * 30]
    exact = torch.tensor(np.array([plain_states(name, sentence).mean(axis=0) for sentence in sentences]))
    fast = torch.tensor(Encoder.from_pretrained(name).encode(sentences))
    assert torch.cosine_similarity(exact, fast).min() > 0.995


@pytest.mark.skipif(not has_int8(), reason="the CPU has no int8 products")
@pytest.mark.parametrize("width", [64, 67])
def test_the_largest_int8_products_do_not_overflow(width):
    patterns = torch.tensor([*product([0.0, 1.0], repeat=4)]).repeat(1, 17)[:, :width]
    linear = torch.nn.Linear(width, 32)
    linear.weight.data, linear.bias.data = torch.cat([patterns, -patterns]), torch.zeros(32)
    sums = Int8Linear(linear)(torch.ones(32, width))
    np.testing.assert_allclose(sums, linear.weight.data.sum(1).expand(32, -1), rtol=0.01)


def test_albert_gives_its_poolers_output_on_the_fast_path():
    network, tokenizer = Pretrained("albert/albert-base-v2").load()
    pairs = [(SENTENCES[1], "Nobody knew why she had come."), ("Mr. Okafor buys 12 camels!", SENTENCES[0])]
    with torch.no_grad():
        exact = network(
            **padded(tokenizer.pairs(pairs, 64), network.config, torch.device("cpu"))
        ).pooler_output
    fast = Encoder(network, tokenizer, torch.device("cpu"))
    assert isinstance(fast.network, PackedBert)
    assert torch.cosine_similarity(exact, torch.tensor(fast.encode_joins(pairs, 64))).min() > 0.98


def test_a_vector_does_not_depend_on_its_batch(encoder):
    sentences = [" ".join(["ann ran"] * (number % 23)) + str(number) for number in range(150)]
    alone = np.concatenate([encoder.encode([sentence]) for sentence in sentences[::7]])
    np.testing.assert_allclose(encoder.encode(sentences)[::7], alone, atol=1e-3)


def test_encoding_leaves_the_number_of_threads_alone(encoder):
    before = torch.get_num_threads()
    encoder.encode(SENTENCES * 50)
    assert torch.get_num_threads() == before


def test_a_pair_is_read_as_two_segments(exact_encoder, tiny_encoder):
    pairs = [("Ann ran.", "Bob ran to the end."), ("The end.", "Ann ran.")]
    expected = [plain_states(tiny_encoder, *pair)[0] for pair in pairs]
    np.testing.assert_allclose(exact_encoder.encode_pairs(pairs, 64), expected, atol=1e-5)


def test_all_of_a_sentence_of_2000_words_is_read(exact_encoder):
    words = ["ann"] * 2000
    changed = [[*words[:at], "bob", *words[at + 1 :]] for at in (0, 61, 62, 1000, 1999)]
    vectors = exact_encoder.encode(" ".join(sentence) for sentence in [words, *changed])
    assert (np.abs(vectors[1:] - vectors[0]).max(axis=1) > 1e-4).all()


def test_a_pair_keeps_its_join_and_gives_spare_room_to_the_long_paragraph(exact_encoder):
    short, long = "ann bob ran", ["the", "end", "ran", "ann"] * 225
    cut = exact_encoder.encode_pairs([(short, " ".join(long)), (" ".join(long), short)], max_tokens=32)
    kept = [(short, " ".join(long[:26])), (" ".join(long[-26:]), short)]
    np.testing.assert_allclose(cut, exact_encoder.encode_pairs(kept, max_tokens=64), atol=1e-5)


def test_two_long_paragraphs_share_the_room():
    assert around_join([1, 2, 3, 4], [5, 6, 7, 8], 4) == ([3, 4], [5, 6])


def test_typography_does_not_change_a_vector(encoder):
    plain, typeset = (encoder.encode([text]) for text in ('"Ann\'s end."', "“Ann’s\xa0\r\nend.”"))
    np.testing.assert_array_equal(plain, typeset)


def test_special_tokens_in_a_story_stay_text(encoder):
    [[window]] = encoder.tokenizer.texts(["Ann [SEP] ran"])
    assert window.ids.count(window.ids[-1]) == 1


def test_no_sentences_give_no_rows(encoder):
    assert encoder.encode([]).shape == (0, 16)


def test_a_bare_string_is_not_read_letter_by_letter(encoder):
    with pytest.raises(TypeError, match=r"\[sentence\]"):
        encoder.encode("Ann ran.")


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(TropelineError, match=tmp_path.name):
        Encoder.from_pretrained(str(tmp_path))


@given(st.lists(st.integers(1, 100)))
def test_batches_hold_each_row_once_within_the_budget(lengths):
    batches = list(batch_by_length(lengths, 256, most_padding=20))
    assert sorted(row for batch in batches for row in batch) == list(range(len(lengths)))
    for sizes in ([lengths[row] for row in batch] for batch in batches):
        assert sum(sizes) <= 256
        assert len(sizes) * max(sizes) - sum(sizes) <= 20


@given(st.integers(0, 500), st.integers(1, 70))
def test_parts_hold_each_token_once(length, room):
    parts = split_evenly(list(range(length)), room)
    assert [token for part in parts for token in part] == list(range(length))
    assert max(map(len, parts)) <= room


def test_networks_import_without_the_pipelines_libraries():
    script = """
import sys
sys.modules.update(dict.fromkeys(["spacy", "gensim", "pydantic", "dvc"]))
import tropeline.features.encoder
from tropeline.order.models import bert_features, bert_finetuned, lstm
from tropeline.tropes.models import bert_finetuned, bert_frozen, folk, mulcom
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
