"""What a crawl has learnt so far, a file a URL, so that it never asks twice."""

import hashlib
import shutil
from typing import Literal

from tropeline.core.files import write_whole
from tropeline.core.folders import cache_folder

# Content that was read without fault; why a URL has none; where a URL leads; when a host may be asked again.
Shelf = Literal["content", "missing", "redirects", "waits"]


def _name(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:32]


class Cache:
    """Each origin (the sources themselves, or one mirror) and each edition has a folder of its own."""

    def __init__(self, origin: str, edition: int) -> None:
        root = cache_folder()
        self.folder = root / "downloads" / f"edition-{edition}" / _name(origin)

    def get(self, shelf: Shelf, key: str) -> bytes | None:
        path = self.folder / shelf / _name(key)
        return path.read_bytes() if path.exists() else None

    def put(self, shelf: Shelf, key: str, value: bytes) -> None:
        write_whole(self.folder / shelf / _name(key), value)

    def drop(self, shelf: Shelf, key: str) -> None:
        (self.folder / shelf / _name(key)).unlink(missing_ok=True)

    def clear(self, shelf: Shelf) -> None:
        shutil.rmtree(self.folder / shelf, ignore_errors=True)
