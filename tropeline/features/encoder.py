"""A frozen BERT-style encoder, at the best precision and on the best device that the machine has."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import AutoModel, AutoTokenizer, PreTrainedModel
from transformers.utils import logging

from tropeline.core.errors import TropelineError
from tropeline.core.settings import Settings
from tropeline.hardware import best_device, half_precision
from tropeline.text.cleaning import normalise

# On a CPU, a small batch keeps its activations in cache. A GPU wants a large one.
TOKENS_A_BATCH = {"cpu": 2048, "cuda": 32768}


@dataclass(frozen=True)
class Pretrained(Settings):
    name: str  # on Hugging Face, or a folder
    revision: str | None = None


class Window(NamedTuple):
    """What the network reads at once, special tokens included."""

    ids: list[int]
    second_segment: int  # where it starts; the window's length if there is none


class Encoder:
    def __init__(self, network: PreTrainedModel, tokenizer: Any, device: torch.device | None = None) -> None:
        self.device = device or best_device()
        self.network = torch.nn.Module.to(network, self.device, half_precision(self.device)).eval()
        self.tokenizer = tokenizer
        self.width: int = network.config.hidden_size
        self.max_tokens: int = min(tokenizer.model_max_length, network.config.max_position_embeddings)
        self._has_segments = getattr(network.config, "type_vocab_size", 0) > 1

    @classmethod
    def from_pretrained(cls, name: str, revision: str | None = None) -> Self:
        """Loads a model from Hugging Face or from a folder."""
        logging.disable_progress_bar()
        logging.set_verbosity_error()  # or it lists the pretraining heads, which an encoder has no use for
        try:
            tokenizer = AutoTokenizer.from_pretrained(name, revision=revision, split_special_tokens=True)
            network = AutoModel.from_pretrained(name, revision=revision, use_safetensors=True)
        except (OSError, ValueError) as error:
            raise TropelineError(f"Cannot load the encoder {name}: {str(error).splitlines()[0]}") from error
        if tokenizer.cls_token_id is None or tokenizer.sep_token_id is None:
            raise TropelineError(f"{name} has no [CLS] and [SEP] tokens. Name a BERT-style encoder.")
        return cls(network, tokenizer)

    def encode(self, sentences: Iterable[str]) -> NDArray[np.float32]:
        """A row a sentence: the mean of its token vectors. One too long for the network is read in parts."""
        if isinstance(sentences, str):
            raise TypeError("encode takes a list of sentences. For one, pass [sentence].")
        tokenized = self.tokenize(sentences)
        owners, windows = [], []
        for row, ids in enumerate(tokenized):
            for part in split_evenly(ids, self.max_tokens - 2):
                owners.append(row)
                windows.append(self._window(part))

        sums = self._run(
            windows, lambda states, mask: (mask.unsqueeze(1).float() @ states.float()).squeeze(1)
        )
        totals = torch.zeros(len(tokenized), self.width).index_add_(0, torch.tensor(owners).long(), sums)
        counts = np.bincount(owners, [len(window.ids) for window in windows])
        return (totals / torch.tensor(counts).float().unsqueeze(1)).numpy()

    def encode_pairs(self, pairs: Sequence[tuple[str, str]], max_tokens: int) -> NDArray[np.float32]:
        """A row a pair: the [CLS] vector of the end of its first text and the start of its second."""
        room = min(max_tokens, self.max_tokens) - 3
        firsts, seconds = (self.tokenize(pair[side] for pair in pairs) for side in (0, 1))
        windows = [self._window(*around_join(*ids, room)) for ids in zip(firsts, seconds, strict=True)]
        return self._run(windows, lambda states, _: states[:, 0]).numpy()

    def tokenize(self, texts: Iterable[str]) -> list[list[int]]:
        if not (normal := [normalise(text) for text in texts]):
            return []
        ids: list[list[int]] = self.tokenizer(
            normal, add_special_tokens=False, return_attention_mask=False, return_token_type_ids=False
        ).input_ids
        return ids

    def _window(self, first: list[int], second: list[int] | None = None) -> Window:
        ids = [self.tokenizer.cls_token_id, *first, self.tokenizer.sep_token_id]
        return Window(ids if second is None else [*ids, *second, ids[-1]], len(ids))

    @torch.no_grad()
    def _run(self, windows: Sequence[Window], pool: Callable[[Tensor, Tensor], Tensor]) -> Tensor:
        pooled = torch.empty(len(windows), self.width)
        lengths = [len(window.ids) for window in windows]
        for rows in batch_by_length(lengths, TOKENS_A_BATCH[self.device.type]):
            longest = lengths[rows[0]]
            padding = [self.tokenizer.pad_token_id]
            ids = [windows[row].ids + padding * (longest - lengths[row]) for row in rows]
            positions = torch.arange(longest)
            inputs = {
                "input_ids": torch.tensor(ids),
                "attention_mask": positions < torch.tensor([[lengths[row]] for row in rows]),
            }
            if self._has_segments:
                starts = torch.tensor([[windows[row].second_segment] for row in rows])
                inputs["token_type_ids"] = (positions >= starts).long()
            inputs = {name: tensor.to(self.device) for name, tensor in inputs.items()}
            states = self.network(**inputs).last_hidden_state
            pooled[rows] = pool(states, inputs["attention_mask"]).float().cpu()
        return pooled


def split_evenly(ids: list[int], room: int) -> list[list[int]]:
    """The fewest parts of at most `room` ids, all of about one length."""
    parts = max(1, -(-len(ids) // room))
    return [ids[len(ids) * part // parts : len(ids) * (part + 1) // parts] for part in range(parts)]


def around_join(first: list[int], second: list[int], room: int) -> tuple[list[int], list[int]]:
    """The end of `first` and the start of `second`. Each has half the room, and what the other leaves."""
    from_first = min(len(first), max(room // 2, room - len(second)))
    return first[len(first) - from_first :], second[: room - from_first]


def batch_by_length(lengths: Sequence[int], tokens: int) -> Iterator[list[int]]:
    """Row numbers, longest first, in batches of at most `tokens` tokens, of which little is padding."""
    batch: list[int] = []
    padding = 0
    for row in sorted(range(len(lengths)), key=lambda row: -lengths[row]):
        if batch:
            padding += lengths[batch[0]] - lengths[row]
            if (len(batch) + 1) * lengths[batch[0]] > tokens or padding > tokens // 32:
                yield batch
                batch, padding = [], 0
        batch.append(row)
    if batch:
        yield batch
