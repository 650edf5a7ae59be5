"""A small encoder with three heads: which spans are people, their gender or number, and who each is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional as F

from tropeline.characters.builtin.pairs import FEATURE_ROWS, Pairs
from tropeline.characters.given_names import GENDER_OF_NAME
from tropeline.characters.words import Kind, Mention, Words
from tropeline.core.errors import TropelineError
from tropeline.core.files import read_json, write_json
from tropeline.core.settings import Count, Dropout, Settings
from tropeline.hub import load_pretrained

FORMAT_VERSION = 1
GENDERS = ("he", "she", "they")
LOOKS = ("lower", "Capital", "UPPER", "he", "she")  # the encoder is uncased; the last two are given names
NOT_A_MENTION = len(Kind)
LIKELY_OPENING = -2.0  # the logit above which a word's spans are worth scoring
MARGIN = 12  # pieces at a window's edge that only give context
WINDOWS_AT_ONCE = 8
POOLED_WORDS = 8  # a phrase's head is among its first words


@dataclass(frozen=True)
class Architecture(Settings):
    encoder: str
    revision: str | None
    window: Count  # word pieces
    longest_mention: Count  # words
    hidden: Count
    dropout: Dropout


class Reading(NamedTuple):
    """A vector a word: in its context, and out of it."""

    contextual: Tensor
    lexical: Tensor


class Network(nn.Module):
    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        name, revision = architecture.encoder, architecture.revision
        # On a CPU, fused attention and dropout inside attention both slow training down.
        self.encoder, self.tokenizer = load_pretrained(
            name, revision, attn_implementation="eager", attention_probs_dropout_prob=0.0
        )
        self.encoder.pooler = None
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        self.encoder.embeddings.position_embeddings.requires_grad_(False)
        self.pieces = lru_cache(maxsize=2**17)(self._pieces)

        width, hidden = self.encoder.config.hidden_size, architecture.hidden
        self.dropout = nn.Dropout(architecture.dropout)
        self.shape = nn.Embedding(
            len(LOOKS) * 2 * 2, width
        )  # a word's look, first piece or not, quoted or not
        self.opens = nn.Linear(width, 1)
        self.as_first, self.as_last, self.as_next = (nn.Linear(width, hidden) for _ in range(3))
        self.length = nn.Embedding(architecture.longest_mention, hidden)
        self.kind = nn.Sequential(nn.Linear(2 * hidden, hidden), nn.GELU(), nn.Linear(hidden, len(Kind) + 1))
        self.headedness = nn.Linear(width, 1)
        self.mention = nn.Sequential(nn.Linear(4 * width, 2 * hidden), nn.GELU(), self.dropout)
        self.gender = nn.Linear(2 * hidden, len(GENDERS))
        self.sides = nn.Linear(2 * hidden, 4 * hidden)
        self.features = nn.EmbeddingBag(FEATURE_ROWS, hidden, mode="sum")
        self.likeness = nn.Linear(4, hidden)
        self.product = nn.Linear(hidden, hidden)
        self.link = nn.Sequential(nn.GELU(), nn.Linear(hidden, hidden), nn.GELU(), nn.Linear(hidden, 1))
        self.is_new = nn.Linear(2 * hidden, 1)
        nn.init.zeros_(self.shape.weight)
        nn.init.normal_(self.length.weight, std=0.1)
        nn.init.normal_(self.features.weight, std=0.1)
        nn.init.constant_(self.opens.bias, -3.0)

    def read(self, words: Words) -> Reading:
        """Encodes any number of words, in overlapping windows of one length, so that none needs padding."""
        pieces = [self.pieces(text) for text in words.texts]
        counts = np.array([len(word) for word in pieces])
        firsts = counts.cumsum() - counts
        looks = np.array([LOOKS.index(_look(text)) for text in words.texts])
        shapes = np.repeat(4 * looks + (np.array(words.turns) > 0), counts)
        shapes[firsts] += 2
        ids = np.array([piece for word in pieces for piece in word])

        places, kept = _windows(len(ids), self.architecture.window - 2)
        edges = (self.tokenizer.cls_token_id, self.tokenizer.sep_token_id)
        window_ids = self._tensor(np.pad(ids[places], ((0, 0), (1, 1)), constant_values=edges))
        window_shapes = self._tensor(np.pad(shapes[places], ((0, 0), (1, 1))))
        embed = self.encoder.embeddings.word_embeddings
        states = [
            self.encoder(inputs_embeds=embed(some_ids) + self.shape(some_shapes)).last_hidden_state[:, 1:-1]
            for some_ids, some_shapes in zip(
                window_ids.split(WINDOWS_AT_ONCE), window_shapes.split(WINDOWS_AT_ONCE), strict=True
            )
        ]
        contextual = torch.cat(states).flatten(0, 1)[self._tensor(kept[firsts])]
        lexical = F.embedding_bag(self._tensor(ids), embed.weight, self._tensor(firsts))
        return Reading(self.dropout(contextual), F.layer_norm(lexical, lexical.shape[-1:]))

    def openings(self, reading: Reading) -> Tensor:
        """[word]: the logit that a mention starts here."""
        logits: Tensor = self.opens(reading.contextual)[:, 0].float()
        return logits

    def kinds(self, words: Words, reading: Reading, firsts: Tensor) -> tuple[Tensor, Tensor]:
        """The spans from `firsts` that stay in their sentence, [span, 2], and logits of their kinds."""
        sentences = F.pad(self._tensor(words.sentences), (0, self.architecture.longest_mention), value=-1)
        lasts = firsts[:, None] + self._tensor(range(self.architecture.longest_mention))
        which, extra = (sentences[lasts] == sentences[firsts, None]).nonzero(as_tuple=True)
        states = reading.contextual
        ends = self.as_last(states) + F.pad(self.as_next(states)[1:], (0, 0, 0, 1))
        start = self.as_first(states[firsts]).index_select(0, which)
        end = ends.index_select(0, lasts[which, extra])
        logits = self.kind(torch.cat([F.gelu(start + end + self.length(extra)), start * end], dim=-1))
        return torch.stack([firsts[which], lasts[which, extra]], dim=1), logits.float()

    def describe(self, reading: Reading, mentions: Sequence[Mention]) -> tuple[Reading, Tensor]:
        """A vector a mention, and logits of `GENDERS`."""
        first, last, _ = self._tensor(mentions).T
        places = first[:, None] + self._tensor(range(POOLED_WORDS))
        outside = places > last[:, None]
        places = places.masked_fill(outside, 0)
        states = reading.contextual
        weights = self.headedness(states)[places].masked_fill(outside[..., None], -torch.inf).softmax(dim=1)
        head, lexical = ((weights * F.embedding(places, vectors)).sum(dim=1) for vectors in reading)
        vectors = self.mention(torch.cat([states[first], states[last], head, self.dropout(lexical)], dim=-1))
        return Reading(vectors, F.normalize(lexical, dim=-1)), self.gender(vectors).float()

    def links(self, mentions: Reading, genders: Tensor, pairs: Pairs, rows: slice) -> Tensor:
        """[mention, 1 + candidate]: logits that the mention is someone new, or is each candidate."""
        candidates, features = self._tensor(pairs.candidates[rows]), self._tensor(pairs.features(rows))
        involved, j = candidates.clamp(min=0).unique(return_inverse=True)
        own, own_factor, _, _ = self.sides(mentions.contextual[rows])[:, None].chunk(4, dim=-1)
        _, _, other, other_factor = self.sides(mentions.contextual[involved]).chunk(4, dim=-1)
        similar, agrees = (
            (traits[rows] @ traits[involved].T).gather(1, j).float()
            for traits in (mentions.lexical, genders.detach().softmax(dim=-1))
        )
        # Candidates run from near to far: how many nearer ones agree in gender, and how many such are nouns.
        is_noun = self._tensor(pairs.kind[pairs.candidates[rows]] != Kind.PRONOUN)
        rivals = [(rival.cumsum(dim=1) - rival).clamp(max=4) / 2 for rival in (agrees, agrees * is_noun)]
        hidden = (
            own
            + F.embedding(j, other)
            + self.product(own_factor * F.embedding(j, other_factor))
            + self.features(features.flatten(0, 1)).unflatten(0, j.shape).to(own.dtype)
            + self.likeness(torch.stack([similar, agrees, *rivals], dim=-1).to(own.dtype))
        )
        logits = self.link(hidden)[..., 0].masked_fill(candidates < 0, -torch.inf)
        return torch.cat([self.is_new(mentions.contextual[rows]), logits], dim=1).float()

    def save_pretrained(self, folder: Path) -> None:
        """Writes what training changed. The embeddings stay with the published encoder."""
        tuned = {
            name: weight.detach().half() for name, weight in self.named_parameters() if weight.requires_grad
        }
        write_json(folder / "config.json", {"format": FORMAT_VERSION, **vars(self.architecture)})
        save_file(tuned, folder / "model.safetensors")

    @classmethod
    def from_pretrained(cls, folder: Path) -> "Network":
        config = read_json(folder / "config.json")
        if (version := config.pop("format")) > FORMAT_VERSION:
            raise TropelineError(
                f"{folder} has format {version}, and this Tropeline reads up to {FORMAT_VERSION}. "
                "Upgrade Tropeline."
            )
        network = cls(Architecture(**config))
        frozen = {name: weight for name, weight in network.named_parameters() if not weight.requires_grad}
        network.load_state_dict(frozen | load_file(folder / "model.safetensors"))
        return network.eval()

    def _pieces(self, word: str) -> list[int]:
        return self.tokenizer.encode(word, add_special_tokens=False) or [self.tokenizer.unk_token_id]

    def _tensor(self, values: object) -> Tensor:
        return torch.as_tensor(np.asarray(values, np.int64), device=self.opens.weight.device)


def _look(word: str) -> str:
    if not word[0].isupper():
        return "lower"
    return GENDER_OF_NAME.get(word.lower(), "UPPER" if len(word) > 1 and word.isupper() else "Capital")


def _windows(total: int, longest: int) -> tuple[np.ndarray, np.ndarray]:
    """The pieces in each window, [window, piece], and where in that table each piece is most central."""
    count = max(1, -(-(total - 2 * MARGIN) // (longest - 2 * MARGIN)))
    size = -(-(total + (count - 1) * 2 * MARGIN) // count)
    starts = np.linspace(0, total - size, count).round().astype(np.int64)
    pieces = np.arange(total)
    window = np.searchsorted((starts[:-1] + size + starts[1:]) // 2, pieces, side="right")
    return starts[:, None] + np.arange(size), window * size + pieces - starts[window]
