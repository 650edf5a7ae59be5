"""AdamW with warm-up and linear decay, mixed precision, and early stopping on a validation score."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tropeline.core.errors import TropelineError
from tropeline.core.progress import console, progress
from tropeline.core.settings import Count, NonNegative, Positive, Settings, Share
from tropeline.hardware import Halving, Rows, half_precision
from tropeline.training.checkpoints import Checkpoint
from tropeline.training.history import Epoch
from tropeline.training.state import State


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
    batches: Callable[[np.random.Generator], Sequence[Rows]],
    loss: Callable[[Rows], Tensor],
    validate: Callable[[], float],
    seed: int,
    parameter_groups: list[dict[str, Any]] | None = None,
) -> list[Epoch]:
    """Trains `network`, and leaves it in eval mode with the weights of its best epoch.

    `batches` draws one epoch's batches, by the generator alone. A batch is a list or an array of examples,
    and `loss` is their mean: one that the GPU has no room for is run in parts. `validate` gives a score for
    which higher is better. Within `checkpoints.resuming`, a killed run goes on where it was.
    """
    torch.manual_seed(seed)
    device = next(network.parameters()).device
    dtype, halving = half_precision(device), Halving()
    if device.type == "cuda":  # whose fastest kernels add in no fixed order
        torch.use_deterministic_algorithms(True, warn_only=True)
    optimizer = torch.optim.AdamW(
        parameter_groups or network.parameters(),
        lr=settings.learning_rate,
        weight_decay=settings.weight_decay,
        fused=True,
    )
    # Also under bf16, since cuDNN may run recurrent layers in fp16.
    scaler = torch.amp.GradScaler(device.type, enabled=device.type == "cuda")
    peak_rates = [group["lr"] for group in optimizer.param_groups]

    def step(batch: Rows, share_done: float) -> float:
        def learn(part: Rows) -> float:
            with torch.autocast(device.type, dtype, enabled=dtype != torch.float32):
                value = loss(part) * (len(part) / len(batch))
            scaler.scale(value).backward()
            return value.item()

        for group, peak in zip(optimizer.param_groups, peak_rates, strict=True):
            group["lr"] = peak * _warm_up_then_decay(share_done, settings.warmup)
        optimizer.zero_grad()
        values = halving(learn, batch, reset=optimizer.zero_grad)
        scaler.unscale_(optimizer)
        nn.utils.clip_grad_norm_(network.parameters(), settings.max_gradient_norm)
        scaler.step(optimizer)
        scaler.update()
        return sum(values)

    state, checkpoint, rng = State(network, optimizer, scaler, seed), Checkpoint(), np.random.default_rng()
    if state.restore(checkpoint):
        console.print(f"Going on from a checkpoint, after {len(state.history)} whole epochs.")
    with progress("Training, % of the most epochs", 100) as advance:
        percent = 0
        while not _is_over(state, settings):
            network.train()
            rng.bit_generator.state = state.draw
            drawn = batches(rng)
            for index in range(len(state.losses), len(drawn)):
                share_done = (len(state.history) + (index + 0.5) / len(drawn)) / settings.epochs
                state.losses.append(step(drawn[index], share_done))
                advance(int(100 * share_done) - percent)
                percent = int(100 * share_done)
                if checkpoint.is_due:
                    state.save(checkpoint)
            if not all(map(math.isfinite, state.losses)):
                raise TropelineError(
                    f"Training diverged in epoch {len(state.history) + 1}. Lower `learning_rate`."
                )

            network.eval()
            with torch.no_grad():
                state.end_epoch(validate(), rng.bit_generator.state)
            state.save(checkpoint)
            console.print("Epoch {}: loss {:.4f}, validation {:.2f}".format(*state.history[-1]))
    network.eval().load_state_dict(state.best_weights)
    return state.history


def weights_of(network: nn.Module) -> dict[str, np.ndarray]:
    return {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}


def _is_over(state: State, settings: Training) -> bool:
    done = len(state.history)
    return done == settings.epochs or (done > 0 and done - state.best.epoch >= settings.patience)


def _warm_up_then_decay(share_done: float, warmup: float) -> float:
    return share_done / warmup if share_done < warmup else (1 - share_done) / (1 - warmup)
