"""Fits the built-in resolver's network to labelled works."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from tropeline.characters.builtin.network import GENDERS, LIKELY_OPENING, NOT_A_MENTION, Architecture, Network
from tropeline.characters.builtin.pairs import Pairs
from tropeline.characters.training import examples
from tropeline.characters.training.examples import Example
from tropeline.core.settings import Count, Positive, Settings, Share
from tropeline.hardware import best_device
from tropeline.sources.litbank import Work
from tropeline.training.history import Epoch
from tropeline.training.loop import Training, fit


@dataclass(frozen=True)
class Recipe(Settings):
    network: Architecture
    training: Training  # its learning rate is the heads'
    encoder_learning_rate: Positive
    passages: Count  # that a work is cut into
    renamed: Share  # of passages
    genders_swapped: Share  # of those renamed
    as_synopsis: Share  # of passages
    hidden_words: Share
    synopsis_repeats: Count  # in an epoch


class Outcome(NamedTuple):
    """How the network did on one example. Links are judged between the true mentions."""

    loss: Tensor
    mention_f1: float
    link_accuracy: float


class Corpus(NamedTuple):
    novels: Sequence[Work]
    synopses: Sequence[Work]
    validation: Sequence[Work]


def train(recipe: Recipe, corpus: Corpus, seed: int) -> tuple[Network, list[Epoch]]:
    torch.manual_seed(seed)
    network = Network(recipe.network).to(best_device())
    novels, synopses, held_out = ([Example.of(work) for work in works] for works in corpus)
    vocabulary, mask = network.tokenizer.get_vocab(), network.tokenizer.mask_token

    def renamed(example: Example, random: np.random.Generator) -> Example:
        is_swapped = random.random() < recipe.genders_swapped
        return examples.with_new_names(
            examples.with_genders_swapped(example) if is_swapped else example, random
        )

    def restyled(example: Example, random: np.random.Generator) -> Example:
        if random.random() < recipe.renamed:
            example = renamed(example, random)
        if random.random() < recipe.as_synopsis:
            example = examples.in_present_tense(examples.with_names_for_pronouns(example, random), vocabulary)
        return example

    def batches(random: np.random.Generator) -> list[list[Example]]:
        """Passages of novels. Some batches also get a synopsis, with new names each time."""
        passages = [restyled(part, random) for work in novels for part in work.cut(recipe.passages, random)]
        count = -(-len(passages) // recipe.training.batch_size)
        drawn = [
            [passages[at] for at in some] for some in np.array_split(random.permutation(len(passages)), count)
        ]
        for at, synopsis in zip(cycle(random.permutation(count)), synopses * recipe.synopsis_repeats):
            drawn[at].append(renamed(synopsis, random))
        return [
            [examples.with_words_hidden(one, random, recipe.hidden_words, mask) for one in batch]
            for batch in drawn
        ]

    def loss(batch: list[Example]) -> Tensor:
        losses = torch.stack([attempt(network, example).loss for example in batch])
        return losses.sum() / sum(len(example.words) for example in batch)

    def validate() -> float:
        outcomes = [attempt(network, example) for example in held_out]
        return 100 * float(np.mean([outcome.mention_f1 * outcome.link_accuracy for outcome in outcomes]))

    tuned = [(name, weight) for name, weight in network.named_parameters() if weight.requires_grad]
    history = fit(
        network,
        recipe.training,
        batches=batches,
        loss=loss,
        validate=validate,
        seed=seed,
        parameter_groups=[
            {
                "params": [w for name, w in tuned if name.startswith("encoder.")],
                "lr": recipe.encoder_learning_rate,
            },
            {"params": [w for name, w in tuned if not name.startswith("encoder.")]},
        ],
    )
    return network, history


def attempt(network: Network, example: Example) -> Outcome:
    words, mentions = example.words, list(example.chains)
    reading = network.read(words)

    openings = network.openings(reading)
    device = openings.device
    opens = torch.zeros_like(openings, dtype=torch.bool)
    opens[[mention.first for mention in mentions]] = True
    spans, kinds = network.kinds(words, reading, (opens | (openings > LIKELY_OPENING)).nonzero()[:, 0])
    kind_of = {(first, last): kind for first, last, kind in mentions}
    true_kinds = torch.tensor(
        [kind_of.get(tuple(span), NOT_A_MENTION) for span in spans.tolist()], device=device
    )

    described, genders = network.describe(reading, mentions)
    told = [example.genders.get(chain) for chain in example.chains.values()]
    true_genders = torch.tensor([GENDERS.index(gender) if gender else -1 for gender in told], device=device)

    pairs = Pairs(words, mentions)
    links = network.links(described, genders, pairs, slice(None)).log_softmax(dim=1)
    chains = np.array(list(example.chains.values()))
    same = (chains[pairs.candidates] == chains[:, None]) & (pairs.candidates >= 0)
    right = torch.as_tensor(np.column_stack([~same.any(axis=1), same]), device=device)
    right_links = links.masked_fill(~right, -torch.inf).logsumexp(dim=1)

    loss = (
        F.binary_cross_entropy_with_logits(openings, opens.float(), reduction="sum")
        + F.cross_entropy(kinds, true_kinds, reduction="sum")
        + F.cross_entropy(genders, true_genders, ignore_index=-1, reduction="sum") / 2
        - 2 * right_links.sum()
    )
    found = (kinds.argmax(dim=1) != NOT_A_MENTION) & (openings[spans[:, 0]] > LIKELY_OPENING)
    hits = found & (true_kinds != NOT_A_MENTION)
    return Outcome(
        loss,
        mention_f1=float(2 * hits.sum() / (found.sum() + len(mentions))),
        link_accuracy=float(right.gather(1, links.argmax(dim=1, keepdim=True)).float().mean()),
    )
