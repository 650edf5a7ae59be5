"""What only a real GPU can show. The other tests of networks use one too, if there is one."""

import pytest
import torch
from transformers import AlbertConfig, AutoModel, BertConfig

from tropeline.characters.builtin.network import Architecture, Network
from tropeline.characters.builtin.resolver import BuiltinResolver
from tropeline.characters.words import Words
from tropeline.features.encoder import Encoder
from tropeline.features.pretrained import Pretrained
from tropeline.hardware import half_precision
from tropeline.text.story import Span, Story

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
SENTENCES = [f"{'Ann ran to the end. ' * (1 + number % 9)}{number}" for number in range(2000)]


@pytest.fixture(
    params=[BertConfig(), AlbertConfig(hidden_size=768, num_attention_heads=12, intermediate_size=3072)],
    ids=["bert", "albert"],
)
def full_size(request, tiny_encoder):
    def on(device):
        torch.manual_seed(0)
        network = AutoModel.from_config(request.param, dtype="float32").eval()
        return Encoder(network, Pretrained(str(tiny_encoder)).load()[1], torch.device(device))

    return on


def least_cosine(one, other):
    return torch.cosine_similarity(*(torch.as_tensor(rows).float().cpu() for rows in (one, other))).min()


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_the_encoder_gives_what_a_cpu_does(full_size, monkeypatch, dtype):
    monkeypatch.setattr("tropeline.features.padded.half_precision", lambda device: dtype)
    monkeypatch.setattr("tropeline.features.encoder.has_int8", lambda: False)
    assert least_cosine(*(full_size(device).encode(SENTENCES[:20]) for device in ("cuda", "cpu"))) > 0.999


def test_the_encoder_goes_on_when_memory_really_runs_out(full_size):
    encoder = full_size("cuda")
    with_room = encoder.encode(SENTENCES)
    torch.cuda.empty_cache()
    allowed = torch.cuda.memory_reserved() + 100e6
    torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])
    try:
        assert least_cosine(encoder.encode(SENTENCES), with_room) > 0.999
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert encoder.network._halving.most < len(SENTENCES)


def test_the_resolver_reads_as_on_a_cpu(tiny_encoder):
    text, device = "Ann ran to Bob, and he saw her. " * 30, torch.device("cuda")
    story = Story(text, [Span(start, start + 31) for start in range(0, len(text), 32)])
    torch.manual_seed(0)
    network = Network(Architecture(str(tiny_encoder), None, 64, 4, 8, 0)).eval()
    torch.nn.init.constant_(network.opens.bias, 3)
    torch.nn.init.constant_(network.kind[-1].bias[:1], 5)  # so that the random network finds names
    on_cpu = network.read(Words.of(story)).contextual
    resolver = BuiltinResolver(network.to(device, half_precision(device)))
    assert least_cosine(network.read(Words.of(story)).contextual, on_cpu) > 0.99
    casts = list(resolver.casts([story] * 8))
    assert casts[0] and all(cast == casts[0] for cast in casts)
