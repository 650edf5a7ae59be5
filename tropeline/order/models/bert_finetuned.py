"""BERT, fine-tuned to classify a pair from its [CLS] vector: section 3.2 of Hosseini et al. (2019).

It starts as the frozen baseline, whose encoder and classifier then learn together.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from tropeline.core.progress import track
from tropeline.core.settings import Limits
from tropeline.features.padded import padded
from tropeline.features.pretrained import Pretrained
from tropeline.features.tuning import Tuning, frozen_copy, load_for_tuning, remembering
from tropeline.hardware import best_device
from tropeline.order.batches import paired_batches
from tropeline.order.classifier import ClassifierSettings, fit_classifier
from tropeline.order.dataset import Pairs
from tropeline.order.scoring import accuracy
from tropeline.training.loop import fit, weights_of
from tropeline.training.model import Trained
from tropeline.training.sampling import cut

ROWS_A_BLOCK = 1024  # enough to sort into even batches, and few enough to hold as tokens


@dataclass(frozen=True)
class Config(Tuning):
    classifier: ClassifierSettings
    max_tokens: Annotated[int, Limits(ge=5)]  # for both paragraphs and three special tokens


def train(training: Pairs, validation: Pairs, config: Config, seed: int) -> Trained[Pairs]:
    device, texts, pretrained = best_device(), training.texts, training.made_with["encoder"]
    classifier, _ = fit_classifier(training, validation, config.classifier, seed)
    encoder, tokenizer = load_for_tuning(Pretrained(**pretrained), config)
    network = nn.ModuleDict({"encoder": encoder, "classifier": classifier}).to(device)
    labels = torch.tensor(training.labels, dtype=torch.float32, device=device)
    max_tokens = min(config.max_tokens, tokenizer.max_tokens)

    def batches(rng: np.random.Generator) -> list[np.ndarray]:
        drawn = paired_batches(rng, training, config.training.batch_size)
        return config.within_budget(drawn, lambda rows: max_tokens * len(rows))

    def loss(rows: np.ndarray) -> Tensor:
        windows = tokenizer.pairs(texts[rows].tolist(), max_tokens)
        states = encoder(**padded(windows, encoder.config, device)).last_hidden_state
        return F.binary_cross_entropy_with_logits(classifier(states[:, 0]), labels[rows])

    @torch.no_grad()
    def probabilities(pairs: Pairs) -> np.ndarray:
        frozen, logits = frozen_copy(encoder, tokenizer), []
        for block in track(cut(pairs.texts, ROWS_A_BLOCK), "Blocks of pairs"):
            logits.append(
                classifier(torch.tensor(frozen.encode_pairs(block.tolist(), max_tokens), device=device))
            )
        return torch.cat(logits).sigmoid().cpu().numpy()

    predict = remembering(probabilities, validation, classifier)
    history = fit(
        network,
        config.training,
        batches=batches,
        loss=loss,
        validate=lambda: accuracy(validation.labels, predict(validation)),
        seed=seed,
    )
    facts = {"encoder": pretrained, "max_tokens": max_tokens}
    return Trained(predict, weights_of(network), facts=facts, history=history)
