"""BERT, fine-tuned on a film's pooled paragraphs: section 5.1 of Chang et al. (2021).

It starts as the frozen baseline, whose encoder and classifier then learn together.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor, nn

from tropeline.core.progress import track
from tropeline.core.settings import Count
from tropeline.features.padded import padded
from tropeline.features.pretrained import Pretrained
from tropeline.features.tuning import Tuning, frozen_copy, load_for_tuning, remembering
from tropeline.features.windows import Window, batch_by_length
from tropeline.hardware import best_device
from tropeline.text.paragraphs import paragraphs
from tropeline.text.story import Story
from tropeline.training.loop import fit, weights_of
from tropeline.training.model import Trained
from tropeline.training.sampling import cut
from tropeline.tropes.dataset import Films
from tropeline.tropes.fitting import weighted_cross_entropy
from tropeline.tropes.pooling import Classifier, ClassifierSettings, fit_classifier, pool
from tropeline.tropes.scoring import mean_average_precision

FILMS_A_BLOCK = 64
TOKENS_A_PASS = {"cpu": 1024, "cuda": 16384}

Film = list[list[Window]]  # each paragraph's windows; nearly all have one


@dataclass(frozen=True)
class Config(Tuning):
    classifier: ClassifierSettings
    tuned_paragraphs: Count  # of a film in one step; the rest are read without gradients, which bounds memory


class Tuned(nn.Module):
    def __init__(self, encoder: Any, classifier: Classifier, config: Config) -> None:
        super().__init__()
        self.encoder, self.classifier, self.tuned_paragraphs = encoder, classifier, config.tuned_paragraphs

    def forward(self, films: Sequence[Film]) -> Tensor:
        """Logits, films x tropes. Pooling ignores order, so the first of a shuffle are the tuned ones."""
        shuffled = [[film[number] for number in torch.randperm(len(film)).tolist()] for film in films]
        tuned = self.read([film[: self.tuned_paragraphs] for film in shuffled])
        with torch.no_grad():
            rest = self.read([film[self.tuned_paragraphs :] for film in shuffled])
        return cast(
            Tensor, self.classifier([pool(torch.cat(both)) for both in zip(tuned, rest, strict=True)])
        )

    def read(self, films: Sequence[Film]) -> Sequence[Tensor]:
        """For each film, a row a paragraph: the mean of its token vectors."""
        texts = [paragraph for film in films for paragraph in film]
        windows = [window for paragraph in texts for window in paragraph]
        device = self.encoder.device
        owners = torch.tensor([row for row, paragraph in enumerate(texts) for _ in paragraph], device=device)
        sums = torch.zeros(len(texts), self.encoder.config.hidden_size, device=device)
        tokens = TOKENS_A_PASS[device.type]
        for rows in batch_by_length([len(window.ids) for window in windows], tokens, tokens // 8):
            inputs = padded([windows[row] for row in rows], self.encoder.config, device)
            states = self.encoder(**inputs).last_hidden_state.float() * inputs["attention_mask"][..., None]
            sums = sums.index_add(0, owners[rows], states.sum(dim=1))
        means = sums / sums.new_tensor([_tokens([paragraph]) for paragraph in texts])[:, None]
        return torch.split(means, [len(film) for film in films])


def train(training: Films, validation: Films, config: Config, seed: int) -> Trained[Films]:
    device, pretrained = best_device(), training.features.made_with["encoder"]
    classifier, _ = fit_classifier(training, validation, config.classifier, seed)
    encoder, tokenizer = load_for_tuning(Pretrained(**pretrained), config)
    network = Tuned(encoder, classifier, config).to(device)

    @cache
    def film(row: int) -> Film:
        return tokenizer.texts(_paragraphs(training.stories[row]))

    def batches(rng: np.random.Generator) -> list[np.ndarray]:
        drawn = cut(rng.permutation(len(training.ids)), config.training.batch_size)
        return config.within_budget(drawn, lambda rows: sum(_tokens(film(row)) for row in rows))

    def loss(rows: np.ndarray) -> Tensor:
        logits = network([film(row) for row in rows])
        return weighted_cross_entropy(logits, training.labels[rows], config.classifier.positive_weight)

    @torch.no_grad()
    def scores(films: Films) -> np.ndarray:
        frozen, logits = frozen_copy(encoder, tokenizer), []
        for rows in track(cut(np.arange(len(films.ids)), FILMS_A_BLOCK), "Blocks of films"):
            block = [_paragraphs(films.stories[row]) for row in rows]
            vectors = torch.from_numpy(frozen.encode(text for texts in block for text in texts))
            logits.append(classifier([pool(part) for part in vectors.split(list(map(len, block)))]))
        return torch.cat(logits).sigmoid().cpu().numpy()

    predict = remembering(scores, validation, classifier)
    history = fit(
        network,
        config.training,
        batches=batches,
        loss=loss,
        validate=lambda: mean_average_precision(validation.labels, predict(validation)),
        seed=seed,
    )
    return Trained(predict, weights_of(network), facts={"encoder": pretrained}, history=history)


def _paragraphs(story: Story) -> list[str]:
    return [story[span] for span in paragraphs(story)]


def _tokens(film: Film) -> int:
    return sum(len(window.ids) for paragraph in film for window in paragraph)
