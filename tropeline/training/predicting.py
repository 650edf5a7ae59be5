"""Running a trained network over many examples."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from tropeline.hardware import Halving, half_precision
from tropeline.training.sampling import cut


@torch.no_grad()
def predict_in_batches(
    network: nn.Module, run: Callable[[np.ndarray], Tensor], lengths: np.ndarray, size: int
) -> np.ndarray:
    """What `run` gives for each row, in order. It is handed the numbers of `size` rows of a like length.

    A GPU computes in mixed precision, and halves the batches if it runs out of memory.
    """
    device, halving = next(network.parameters()).device, Halving()
    order = np.argsort(lengths, kind="stable")
    with torch.autocast(device.type, half_precision(device), enabled=device.type == "cuda"):
        outputs = [part.float().cpu() for rows in cut(order, size) for part in halving(run, rows)]
    return torch.cat(outputs).numpy()[order.argsort()]
