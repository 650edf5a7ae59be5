import os
import shutil
import string
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

MIRROR = os.environ.get("TROPELINE_MIRROR", "")


@pytest.fixture(autouse=True)
def private_cache_and_no_mirror(monkeypatch, tmp_path_factory):
    monkeypatch.delenv("TROPELINE_MIRROR", raising=False)
    monkeypatch.setenv("TROPELINE_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def real_mirror():
    if not MIRROR or not Path(MIRROR, "github.com").is_dir():
        pytest.skip("TROPELINE_MIRROR does not name a folder with the real data")
    return Path(MIRROR)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a random two-layer BERT with room for 64 tokens. It spells out all but five words."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = [*string.ascii_lowercase, *string.digits]
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "ann", "bob", "ran", "the", "end"]
    words += [*letters, *(f"##{letter}" for letter in letters), *string.punctuation]
    folder = tmp_path_factory.mktemp("tiny-encoder")
    BertTokenizer(vocab={word: index for index, word in enumerate(words)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(words),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=64,
        initializer_range=0.2,
    )
    BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture
def tab():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page()
