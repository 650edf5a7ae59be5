"""Pretrained networks, from Hugging Face or from a folder."""

from pathlib import Path
from typing import Any

from tropeline.core.errors import TropelineError

FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")


def load_pretrained(name: str, revision: str | None, **options: Any) -> tuple[Any, Any]:
    """The transformers model, in float32 and eval mode, and its tokenizer.

    Once a pinned revision has been downloaded, loading it makes no network request.
    """
    from transformers import AutoModel, AutoTokenizer
    from transformers.utils import logging

    logging.disable_progress_bar()
    logging.set_verbosity_error()  # or it lists the pretraining heads, which an encoder has no use for
    try:
        source = _downloaded(name, revision) or name
        tokenizer = AutoTokenizer.from_pretrained(source, revision=revision)
        network = AutoModel.from_pretrained(
            source, revision=revision, use_safetensors=True, dtype="float32", **options
        )
    except (OSError, ValueError) as error:
        raise cannot_load(name, error) from error
    return network, tokenizer


def _downloaded(name: str, revision: str | None) -> Path | None:
    """The revision's folder in the cache. Even with `local_files_only`, the hub's client calls home."""
    from huggingface_hub import try_to_load_from_cache

    if not revision or Path(name).is_dir():
        return None
    found = [try_to_load_from_cache(name, file, revision=revision) for file in FILES]
    return Path(str(found[0])).parent if all(isinstance(path, str) for path in found) else None


def cannot_load(name: str, error: Exception) -> TropelineError:
    return TropelineError(f"Cannot load the encoder {name}: {str(error).splitlines()[0]}")
