"""The contenders of the encoder's benchmark.

The ONNX Runtime and OpenVINO back ends of sentence-transformers need an older transformers than ours. So the
same runtimes are called directly, on the same batches: 32 sentences, sorted by length.
"""

import os
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

Encode = Callable[[list[str]], np.ndarray]
Inputs = dict[str, np.ndarray]
INPUTS = ["input_ids", "attention_mask", "token_type_ids"]
OURS, EXACT = "Tropeline", "sentence-transformers, defaults"

os.environ["CI"] = "true"  # turns OpenVINO's telemetry off


def tropeline(name: str, *_: object) -> Encode:
    from tropeline.features import Encoder

    return Encoder.from_pretrained(name).encode


def sentence_transformers(name: str, *_: object) -> Encode:
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    logging.set_verbosity_error()
    encode: Encode = SentenceTransformer(name).encode
    return encode


def export(name: str, folder: Path) -> Path:
    import torch

    from tropeline.features.pretrained import Pretrained

    class States(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.network = Pretrained(name).load(attn_implementation="eager")[0]

        def forward(self, *inputs: torch.Tensor) -> Any:
            return self.network(**dict(zip(INPUTS, inputs, strict=True))).last_hidden_state

    warnings.simplefilter("ignore")
    example = tuple(torch.ones(2, 8, dtype=torch.long).tril(4) for _ in INPUTS)
    axes = {key: {0: "batch", 1: "tokens"} for key in INPUTS}
    path = folder / "model.onnx"
    torch.onnx.export(States().eval(), example, path, input_names=INPUTS, dynamic_axes=axes, dynamo=False)
    return path


def onnx_runtime(name: str, onnx: Path, _: object, int8: bool) -> Encode:
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic

    if int8:
        quantize_dynamic(onnx, onnx := onnx.with_stem("int8"), per_channel=True)
    session = onnxruntime.InferenceSession(onnx)
    return partial(_mean_pooled, _batcher(name), lambda inputs: session.run(None, inputs)[0])


def openvino(name: str, onnx: Path, calibration: list[str], int8: bool) -> Encode:
    import openvino

    model, batches = openvino.Core().read_model(onnx), _batcher(name)
    if int8:
        import nncf

        nncf.disable_logging()
        samples = [inputs for sentence in calibration for _, inputs in batches([sentence])]
        model = nncf.quantize(
            model, nncf.Dataset(samples), subset_size=len(samples), model_type=nncf.ModelType.TRANSFORMER
        )
    compiled = openvino.compile_model(model, "CPU")
    return partial(_mean_pooled, batches, lambda inputs: compiled(inputs)[0])


def _batcher(name: str) -> Callable[[list[str]], Iterator[tuple[np.ndarray, Inputs]]]:
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name)

    def batches(sentences: list[str]) -> Iterator[tuple[np.ndarray, Inputs]]:
        order = np.argsort([-len(sentence) for sentence in sentences])
        for rows in np.split(order, range(32, len(order), 32)):
            texts = [sentences[row] for row in rows]
            yield rows, dict(tokenizer(texts, padding=True, truncation=True, return_tensors="np"))

    return batches


def _mean_pooled(batches: Any, run: Callable[[Inputs], np.ndarray], sentences: list[str]) -> np.ndarray:
    vectors: dict[int, np.ndarray] = {}
    for rows, inputs in batches(sentences):
        mask = inputs["attention_mask"].astype(np.float32)
        vectors |= dict(
            zip(rows, np.einsum("bt,btd->bd", mask / mask.sum(1)[:, None], run(inputs)), strict=True)
        )
    return np.stack([vectors[row] for row in range(len(sentences))])


CONTENDERS: dict[str, Callable[[str, Path, list[str]], Encode]] = {
    OURS: tropeline,
    EXACT: sentence_transformers,
    "ONNX Runtime": partial(onnx_runtime, int8=False),
    "ONNX Runtime, dynamic int8": partial(onnx_runtime, int8=True),
    "OpenVINO": partial(openvino, int8=False),
    "OpenVINO, calibrated int8": partial(openvino, int8=True),
}
