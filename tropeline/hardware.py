"""Which device runs the networks, at what precision, and how much fits on it."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import torch

from tropeline.core.errors import TropelineError

Rows = TypeVar("Rows", bound=Any)  # a list or an array
Item = TypeVar("Item")
T = TypeVar("T")


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def half_precision(device: torch.device) -> torch.dtype:
    """The 16-bit type that the device computes in natively, or float32: emulating one is slower."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    capabilities = torch.cpu.get_capabilities()
    native = any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.bfloat16 if native else torch.float32


def has_int8() -> bool:
    """Whether the CPU multiplies 8-bit integers faster than floats."""
    return bool(torch.cpu.get_capabilities().get("avx2"))


def has_vnni() -> bool:
    """Whether it sums their products in 32 bits."""
    return bool(torch.cpu.get_capabilities().get("avx512_vnni"))


def describe_arithmetic() -> str:
    """What decides how a network's results are rounded."""
    device = best_device()
    return f"{device.type} {half_precision(device)} {device.type == 'cpu' and (has_int8(), has_vnni())}"


def describe_hardware() -> str:
    device = best_device()
    if device.type == "cuda":
        name = torch.cuda.get_device_name(device)
    else:
        name = f"{torch.cpu.get_capabilities()['cpu_name']}, {torch.get_num_threads()} threads"
    return f"{name}, {str(half_precision(device)).removeprefix('torch.')}"


def on_each_core(run: Callable[[Item], T], items: Sequence[Item]) -> list[T]:
    """Each core takes items of its own, which is faster than all of them sharing each product."""
    cores = torch.get_num_threads()
    lanes = max(1, min(cores, len(items)))
    pool = ThreadPoolExecutor(lanes, initializer=torch.set_num_threads, initargs=(cores // lanes,))
    try:
        return list(pool.map(run, items))
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(cores)  # threads started later take the last number set


class Halving:
    """Runs a batch in parts. Each time that the device runs out of memory, the parts halve for good."""

    def __init__(self) -> None:
        self.most = sys.maxsize

    def __call__(
        self, run: Callable[[Rows], T], rows: Rows, reset: Callable[[], None] = lambda: None
    ) -> list[T]:
        """The result of each part. `reset` undoes what the parts did, before the batch starts again."""
        while True:
            try:
                return [run(rows[start : start + self.most]) for start in range(0, len(rows), self.most)]
            except torch.OutOfMemoryError:
                self.most = min(self.most, len(rows)) // 2
            if not self.most:
                self.most = sys.maxsize
                raise TropelineError(
                    "The GPU has too little free memory for one example. Free some, or hide it with "
                    'CUDA_VISIBLE_DEVICES="" to use the CPU.'
                )
            reset()
