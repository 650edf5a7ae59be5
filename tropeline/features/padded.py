"""The fast path for CUDA, which also runs any architecture on a CPU: padded batches in half precision."""

from collections.abc import Sequence
from typing import Any, Literal

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from tropeline.features.windows import Window, batch_by_length
from tropeline.hardware import Halving, half_precision

# On a CPU, a small batch keeps its activations in cache. A GPU wants a large one.
TOKENS_A_BATCH = {"cpu": 2048, "cuda": 32768}


def padded(windows: Sequence[Window], config: Any, device: torch.device) -> dict[str, Tensor]:
    """The inputs of a transformers model with that config."""
    ids = [torch.tensor(window.ids) for window in windows]
    inputs = {"input_ids": pad_sequence(ids, batch_first=True, padding_value=config.pad_token_id or 0)}
    positions = torch.arange(inputs["input_ids"].shape[1])
    inputs["attention_mask"] = positions < torch.tensor([[len(window.ids)] for window in windows])
    if getattr(config, "type_vocab_size", 0) > 1:
        inputs["token_type_ids"] = (positions >= torch.tensor([[w.second_segment] for w in windows])).long()
    return {name: tensor.to(device) for name, tensor in inputs.items()}


class PaddedNetwork:
    def __init__(self, network: Any, device: torch.device) -> None:
        self.network, self.device = network.to(device, half_precision(device)), device
        self._halving = Halving()

    def __call__(self, windows: Sequence[Window], pooling: Literal["sum", "first"]) -> Tensor:
        """A row a window: the sum of its token vectors, or the first of them."""
        pooled = torch.empty(len(windows), self.network.config.hidden_size)
        tokens = TOKENS_A_BATCH[self.device.type]
        for rows in batch_by_length([len(window.ids) for window in windows], tokens, tokens // 32):
            batch = [windows[row] for row in rows]
            pooled[rows] = torch.cat(self._halving(lambda part: self._pooled(part, pooling), batch))
        return pooled

    @torch.no_grad()
    def _pooled(self, windows: Sequence[Window], pooling: Literal["sum", "first"]) -> Tensor:
        inputs = padded(windows, self.network.config, self.device)
        states: Tensor = self.network(**inputs).last_hidden_state.float()
        if pooling == "first":
            return states[:, 0].cpu()
        return (inputs["attention_mask"].unsqueeze(1).float() @ states).squeeze(1).cpu()
