"""Results on disk, by the hash of all that went into them. Any file of it may be damaged or deleted."""

import hashlib
import zlib
from contextlib import suppress
from pathlib import Path

from tropeline.core.files import write_whole


class Cache:
    """A file an entry, so that writers need no lock. It ends in a checksum of its name and content."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, item: bytes) -> Path:
        name = hashlib.sha256(item).hexdigest()
        return self.folder / name[:2] / name[2:]

    def get(self, path: Path) -> bytes | None:
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        return stored[:-4] if stored[-4:] == _checksum(path, stored[:-4]) else None

    def put(self, path: Path, content: bytes) -> None:
        with suppress(FileNotFoundError):  # someone is deleting the cache
            write_whole(path, content + _checksum(path, content))


def _checksum(path: Path, content: bytes) -> bytes:
    return zlib.crc32(content, zlib.crc32(path.name.encode())).to_bytes(4)
