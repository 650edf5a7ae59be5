"""What training records of each epoch."""

from typing import NamedTuple

import pyarrow as pa

HISTORY = pa.schema({"epoch": pa.int32(), "loss": pa.float64(), "validation": pa.float64()})


class Epoch(NamedTuple):
    epoch: int
    loss: float
    validation: float
