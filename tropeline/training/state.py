"""All that a training run has to remember to go on where it was."""

from collections import defaultdict
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tropeline.training.checkpoints import Checkpoint
from tropeline.training.history import Epoch


class State:
    def __init__(
        self, network: nn.Module, optimizer: torch.optim.Optimizer, scaler: torch.amp.GradScaler, seed: int
    ) -> None:
        self.network, self.optimizer, self.scaler = network, optimizer, scaler
        self.device = next(network.parameters()).device
        self.history: list[Epoch] = []
        self.best_weights: dict[str, Tensor] = {}
        self.losses: list[float] = []  # of the present epoch's batches so far
        self.draw: Any = np.random.default_rng(seed).bit_generator.state  # for the present epoch's batches

    @property
    def best(self) -> Epoch:
        return max(self.history, key=lambda past: past.validation)

    def end_epoch(self, validation: float, next_draw: Any) -> None:
        self.history.append(Epoch(len(self.history) + 1, float(np.mean(self.losses)), validation))
        self.losses, self.draw = [], next_draw
        if self.best is self.history[-1]:
            weights = self.network.state_dict()
            self.best_weights = {name: tensor.to("cpu", copy=True) for name, tensor in weights.items()}

    def save(self, checkpoint: Checkpoint) -> None:
        if not checkpoint.path:
            return
        random = {"cpu": torch.get_rng_state()}
        if self.device.type == "cuda":
            random["cuda"] = torch.cuda.get_rng_state(self.device)
        parts = {"network": self.network.state_dict(), "best": self.best_weights, "random": random}
        parts |= {str(number): moments for number, moments in self.optimizer.state_dict()["state"].items()}
        checkpoint.save(
            {f"{part}/{name}": one.cpu().numpy() for part in parts for name, one in parts[part].items()},
            [self.history, self.losses, self.draw, self.scaler.state_dict()],
        )

    def restore(self, checkpoint: Checkpoint) -> bool:
        if not (saved := checkpoint.load()):
            return False
        arrays, (history, self.losses, self.draw, scaler) = saved
        self.history = [Epoch(*epoch) for epoch in history]
        self.scaler.load_state_dict(scaler)
        parts: defaultdict[str, dict[str, Tensor]] = defaultdict(dict)
        for key, array in arrays.items():
            part, _, name = key.partition("/")
            parts[part][name] = torch.tensor(array)
        self.network.load_state_dict(parts.pop("network"))
        self.best_weights, random = parts.pop("best", {}), parts.pop("random")
        torch.set_rng_state(random["cpu"])
        if "cuda" in random:
            torch.cuda.set_rng_state(random["cuda"], self.device)
        moments = {int(number): tensors for number, tensors in parts.items()}
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": moments})
        return True
