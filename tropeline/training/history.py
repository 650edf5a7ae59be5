"""What training records of each epoch."""

from typing import NamedTuple


class Epoch(NamedTuple):
    epoch: int
    loss: float
    validation: float
