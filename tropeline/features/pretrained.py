"""A pretrained BERT-style model: its name, its weights, and its tokenizer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tropeline.core.errors import TropelineError
from tropeline.core.files import sha256
from tropeline.core.settings import Settings
from tropeline.features.windows import Window, around_join, split_evenly
from tropeline.hub import cannot_load, load_pretrained
from tropeline.text.cleaning import normalise


class Tokenizer:
    """Turns texts into windows for one network, however they were typed."""

    def __init__(self, tokenizer: Any, config: Any) -> None:
        self._backend, self._cls, self._sep = (
            tokenizer.backend_tokenizer,
            tokenizer.cls_token_id,
            tokenizer.sep_token_id,
        )
        self._backend.no_padding()
        self._backend.no_truncation()
        self._backend.encode_special_tokens = True  # "[SEP]" in a story is text
        self.max_tokens: int = min(tokenizer.model_max_length, config.max_position_embeddings)

    def ids(self, texts: Iterable[str]) -> list[list[int]]:
        normal = [normalise(text) for text in texts]
        return [
            encoding.ids for encoding in self._backend.encode_batch_fast(normal, add_special_tokens=False)
        ]

    def texts(self, texts: Iterable[str]) -> list[list[Window]]:
        """Each text's windows. Only a text too long for the network has more than one."""
        room = self.max_tokens - 2
        return [[self._window(part) for part in split_evenly(ids, room)] for ids in self.ids(texts)]

    def pairs(self, pairs: Sequence[tuple[str, str]], max_tokens: int) -> list[Window]:
        """A window a pair: the end of its first text and the start of its second."""
        texts = {text for pair in pairs for text in pair}
        ids = dict(zip(texts, self.ids(texts), strict=True))
        return [self.join(ids[first], ids[second], max_tokens) for first, second in pairs]

    def join(self, first: list[int], second: list[int], max_tokens: int) -> Window:
        return self._window(*around_join(first, second, min(max_tokens, self.max_tokens) - 3))

    def _window(self, first: list[int], second: list[int] | None = None) -> Window:
        ids = [self._cls, *first, self._sep]
        return Window(ids if second is None else [*ids, *second, self._sep], len(ids))


@dataclass(frozen=True)
class Pretrained(Settings):
    name: str  # on Hugging Face, or a folder
    revision: str | None = None

    def load(self, **options: Any) -> tuple[Any, Tokenizer]:
        """The transformers model in float32 and eval mode, and its tokenizer."""
        network, tokenizer = load_pretrained(self.name, self.revision, **options)
        if tokenizer.cls_token_id is None or tokenizer.sep_token_id is None:
            raise TropelineError(f"{self.name} has no [CLS] and [SEP] tokens. Name a BERT-style encoder.")
        return network, Tokenizer(tokenizer, network.config)

    def version(self) -> str:
        """Changes when the model does: its commit on Hugging Face, or the digests of its folder's files."""
        from huggingface_hub import hf_hub_download

        if (folder := Path(self.name)).is_dir():
            return " ".join(sha256(path) for path in sorted(folder.iterdir()) if path.is_file())
        try:
            return Path(hf_hub_download(self.name, "config.json", revision=self.revision)).parent.name
        except (OSError, ValueError) as error:
            raise cannot_load(self.name, error) from error
