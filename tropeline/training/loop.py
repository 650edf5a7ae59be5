"""AdamW with warm-up and linear decay, mixed precision, and early stopping on a validation score."""

import copy
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from safetensors.torch import save
from torch import Tensor, nn

from tropeline.core.errors import TropelineError
from tropeline.core.files import write_whole
from tropeline.core.progress import console, progress
from tropeline.core.settings import Count, NonNegative, Positive, Settings, Share
from tropeline.hardware import half_precision
from tropeline.training.history import Epoch

Batch = TypeVar("Batch")


@dataclass(frozen=True)
class Training(Settings):
    epochs: Count
    batch_size: Count
    learning_rate: Positive
    patience: Count  # epochs without a better validation score before stopping
    weight_decay: NonNegative = 0.01
    warmup: Share = 0.05  # of all steps
    max_gradient_norm: Positive = 1.0


def fit(
    network: nn.Module,
    settings: Training,
    *,
    batches: Callable[[np.random.Generator], Sequence[Batch]],
    loss: Callable[[Batch], Tensor],
    validate: Callable[[], float],
    seed: int,
    parameter_groups: list[dict[str, Any]] | None = None,
    checkpoint: Path | None = None,
) -> list[Epoch]:
    """Trains `network`, and leaves it in eval mode with the weights of its best epoch.

    `batches` draws one epoch's batches, and `validate` gives a score for which higher is better.
    `checkpoint` names a safetensors file that always holds the best weights so far.
    """
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    device = next(network.parameters()).device
    dtype = half_precision(device)
    if device.type == "cuda":  # whose fastest kernels add in no fixed order
        torch.use_deterministic_algorithms(True, warn_only=True)
    optimizer = torch.optim.AdamW(
        parameter_groups or network.parameters(),
        lr=settings.learning_rate,
        weight_decay=settings.weight_decay,
        fused=True,
    )
    scaler = torch.amp.GradScaler(device.type, enabled=dtype == torch.float16)
    peak_rates = [group["lr"] for group in optimizer.param_groups]

    def step(batch: Batch, share_done: float) -> float:
        for group, peak in zip(optimizer.param_groups, peak_rates, strict=True):
            group["lr"] = peak * _warm_up_then_decay(share_done, settings.warmup)
        with torch.autocast(device.type, dtype, enabled=dtype != torch.float32):
            value = loss(batch)
        optimizer.zero_grad()
        scaler.scale(value).backward()
        scaler.unscale_(optimizer)
        nn.utils.clip_grad_norm_(network.parameters(), settings.max_gradient_norm)
        scaler.step(optimizer)
        scaler.update()
        return value.item()

    history: list[Epoch] = []
    with progress("Training, % of the most epochs", 100) as advance:
        percent = 0
        for epoch in range(settings.epochs):
            network.train()
            drawn, losses = batches(rng), []
            for index, batch in enumerate(drawn):
                share_done = (epoch + (index + 0.5) / len(drawn)) / settings.epochs
                losses.append(step(batch, share_done))
                advance(int(100 * share_done) - percent)
                percent = int(100 * share_done)
            if not math.isfinite(mean_loss := float(np.mean(losses))):
                raise TropelineError(f"Training diverged in epoch {epoch + 1}. Lower `learning_rate`.")

            network.eval()
            with torch.no_grad():
                history.append(Epoch(epoch + 1, mean_loss, validate()))
            console.print(f"Epoch {epoch + 1}: loss {mean_loss:.4f}, validation {history[-1].validation:.2f}")
            best = max(history, key=lambda past: past.validation)
            if best is history[-1]:
                best_weights = copy.deepcopy(network.state_dict())
                if checkpoint:
                    write_whole(checkpoint, save(best_weights))
            elif history[-1].epoch - best.epoch >= settings.patience:
                break
    network.load_state_dict(best_weights)
    return history


def weights_of(network: nn.Module) -> dict[str, np.ndarray]:
    return {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}


def _warm_up_then_decay(share_done: float, warmup: float) -> float:
    return share_done / warmup if share_done < warmup else (1 - share_done) / (1 - warmup)
