"""Pretrained networks, from Hugging Face or from a folder."""

from typing import Any

from tropeline.core.errors import TropelineError


def load_pretrained(name: str, revision: str | None, **options: Any) -> tuple[Any, Any]:
    """The transformers model, in float32 and eval mode, and its tokenizer.

    Once a pinned revision has been downloaded, loading it makes no network request.
    """
    from huggingface_hub import try_to_load_from_cache
    from transformers import AutoModel, AutoTokenizer
    from transformers.utils import logging

    logging.disable_progress_bar()
    logging.set_verbosity_error()  # or it lists the pretraining heads, which an encoder has no use for
    try:
        weights = revision and try_to_load_from_cache(name, "model.safetensors", revision=revision)
        source: dict[str, Any] = {"revision": revision, "local_files_only": isinstance(weights, str)}
        tokenizer = AutoTokenizer.from_pretrained(name, **source)
        network = AutoModel.from_pretrained(name, use_safetensors=True, dtype="float32", **source, **options)
    except (OSError, ValueError) as error:
        raise cannot_load(name, error) from error
    return network, tokenizer


def cannot_load(name: str, error: Exception) -> TropelineError:
    return TropelineError(f"Cannot load the encoder {name}: {str(error).splitlines()[0]}")
