"""BERT, fine-tuned to classify a pair from its [CLS] vector: section 3.2 of Hosseini et al. (2019)."""

import copy
from dataclasses import dataclass
from typing import Annotated, Any, cast

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from tropeline.core.settings import Count, Dropout, Limits, Settings
from tropeline.features.encoder import Encoder
from tropeline.features.padded import padded
from tropeline.features.pretrained import Pretrained
from tropeline.hardware import best_device
from tropeline.order.batches import paired_batches
from tropeline.order.dataset import Pairs
from tropeline.order.scoring import accuracy
from tropeline.training.loop import Training, fit, weights_of
from tropeline.training.model import Trained
from tropeline.training.sampling import cut

ROWS_A_BLOCK = 4096  # enough to sort into even batches, and few enough to hold as tokens


@dataclass(frozen=True)
class Config(Settings):
    encoder: Pretrained
    max_tokens: Annotated[int, Limits(ge=5)]  # for both paragraphs and three special tokens
    token_budget: Count | None  # of an epoch, at `max_tokens` a row; without it, an epoch reads every row
    tune_word_embeddings: bool
    dropout: Dropout
    training: Training


class Classifier(nn.Module):
    def __init__(self, encoder: Any, config: Config) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = nn.Sequential(nn.Dropout(), nn.Linear(encoder.config.hidden_size, 1), nn.Flatten(0))
        encoder.get_input_embeddings().requires_grad_(config.tune_word_embeddings)
        for module in self.modules():
            if isinstance(module, nn.Dropout):
                module.p = config.dropout

    def forward(self, inputs: dict[str, Tensor]) -> Tensor:
        return cast(Tensor, self.head(self.encoder(**inputs).last_hidden_state[:, 0]).float())


def train(training: Pairs, validation: Pairs, config: Config, seed: int) -> Trained[Pairs]:
    device, texts = best_device(), training.texts
    torch.manual_seed(seed)
    # On a CPU, plain attention trains faster than the fused kernel.
    encoder, tokenizer = config.encoder.load(attn_implementation="eager" if device.type == "cpu" else None)
    network = Classifier(encoder, config).to(device)
    labels = torch.tensor(training.labels, dtype=torch.float32, device=device)
    max_tokens = min(config.max_tokens, tokenizer.max_tokens)
    validated: dict[bytes, np.ndarray] = {}  # each epoch's probabilities, by the head's weights at the time

    def batches(rng: np.random.Generator) -> list[np.ndarray]:
        drawn = paired_batches(rng, training, config.training.batch_size)
        spent = max_tokens * np.cumsum([len(rows) for rows in drawn])
        return drawn[: max(1, int(np.sum(spent <= (config.token_budget or np.inf))))]

    def loss(rows: np.ndarray) -> Tensor:
        windows = tokenizer.pairs(texts[rows].tolist(), max_tokens)
        logits = network(padded(windows, encoder.config, device))
        return F.binary_cross_entropy_with_logits(logits, labels[rows])

    @torch.no_grad()
    def probabilities(pairs: Pairs) -> np.ndarray:
        frozen = Encoder(copy.deepcopy(encoder), tokenizer)  # much faster, and it alters what it is given
        blocks = (frozen.encode_pairs(block.tolist(), max_tokens) for block in cut(pairs.texts, ROWS_A_BLOCK))
        logits = torch.cat([network.head(torch.tensor(vectors, device=device)) for vectors in blocks])
        return logits.sigmoid().cpu().numpy()

    def predict(pairs: Pairs) -> np.ndarray:
        if pairs is not validation:
            return probabilities(pairs)
        head = b"".join(array.tobytes() for array in weights_of(network.head).values())
        if head not in validated:
            validated[head] = probabilities(pairs)
        return validated[head]

    history = fit(
        network,
        config.training,
        batches=batches,
        loss=loss,
        validate=lambda: accuracy(validation.labels, predict(validation)),
        seed=seed,
    )
    facts = {"encoder": vars(config.encoder), "max_tokens": max_tokens}
    return Trained(predict, weights_of(network), facts=facts, history=history)
