"""Reading and writing files, so that a killed writer leaves nothing that passes for a result."""

import hashlib
import json
import re
import secrets
import shutil
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from charset_normalizer import CharsetMatch, from_bytes

from tropeline.core.errors import TropelineError

UTF_8_IN_PROSE = re.compile(
    rb"\xe2\x80[\x90-\xa6]|[a-z]\xc3[\xa0-\xbf]"
)  # a curly quote, a dash or an accent


@contextmanager
def publishing(folder: Path) -> Iterator[Path]:
    """Yields an empty draft folder, which replaces `folder` only when the block has finished."""
    draft = folder.with_name(f".{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def write_whole(path: Path, content: bytes) -> None:
    """Writes a file that is either absent or complete, even if another process writes it too."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.draft")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_json(path: Path, value: Any) -> None:
    write_whole(path, (json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n").encode())


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def decode(content: bytes, name: str) -> str:
    """The text in UTF-8, UTF-16 or Windows-1252 bytes. `name` says whose they are, should they hold none."""
    return str(_recognised(content, name))


def open_text(path: Path) -> TextIO:
    """As `decode`, for a file of any size: its first megabyte that is not plain ASCII tells the encoding."""
    with path.open("rb") as file:
        while (sample := file.read(2**20) + file.readline(2**20)) and sample.isascii():
            pass
    # UTF-16 is known by its first two bytes, and the sample may end within one of its characters.
    match = _recognised(sample[:2] if sample.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else sample, str(path))
    if match.encoding == "cp1252" and (mixed := UTF_8_IN_PROSE.search(sample)):
        raise TropelineError(
            f"{path} mixes UTF-8, as in {mixed[0].decode()!r}, with another encoding. Save it all as UTF-8."
        )
    return path.open(encoding="utf-8-sig" if match.encoding == "utf_8" else match.encoding, newline="")


def _recognised(content: bytes, name: str) -> CharsetMatch:
    matches = from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False, threshold=1
    )
    match = next((one for one in matches if one.encoding == "utf_8"), matches.best())  # never valid by chance
    if match is None:
        raise TropelineError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return match


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest_of_files(paths: Iterable[Path], digest: Callable[[Path], str] = sha256) -> str:
    """Of the contents of files and folders, Python's bytecode apart."""
    files = (file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path]))
    digests = (digest(file) for file in files if file.is_file() and "__pycache__" not in file.parts)
    return hashlib.sha256("".join(digests).encode()).hexdigest()
