"""Files out of a tar.gz archive, pinned by a digest of their contents: GitHub's archive bytes may change."""

import hashlib
import io
import tarfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from tropeline.sources.web.client import Client
from tropeline.sources.web.failures import UnavailableError

MAX_BYTES = 512 * 2**20  # of an archive, and of the members read from it


@dataclass(frozen=True)
class Archive:
    url: str
    members: tuple[str, ...]  # glob patterns, for paths below the archive's top folder
    digest: str  # `digest_of` those members; a refusal shows the one found

    def download(self, client: Client) -> dict[str, bytes]:
        """The members' contents by path, sorted. They stay in memory: nothing is extracted."""
        return client.get(self.url, self._read, max_bytes=MAX_BYTES, crawl=False)

    def _read(self, content: bytes) -> dict[str, bytes]:
        try:
            files = dict(sorted(self._unpack(content).items()))
        except (tarfile.TarError, EOFError, OSError, zlib.error):
            raise UnavailableError("damaged", "it is not a whole tar.gz archive") from None
        if (found := digest_of(files)) != self.digest:
            raise UnavailableError(
                "rejected",
                f"its {len(files):,} data files have the digest {found}, not the pinned {self.digest}",
            )
        return files

    def _unpack(self, content: bytes) -> dict[str, bytes]:
        files, size = {}, 0
        with tarfile.open(fileobj=io.BytesIO(content), mode="r|*") as archive:
            for member in archive:
                path = PurePosixPath(member.name)
                if path.is_absolute() or ".." in path.parts:
                    raise UnavailableError(
                        "rejected", f"its member {member.name!r} points outside the archive"
                    )
                name = "/".join(path.parts[1:])
                if member.isfile() and any(fnmatchcase(name, pattern) for pattern in self.members):
                    if (size := size + member.size) > MAX_BYTES:
                        raise UnavailableError("oversized", f"it unpacks to more than {MAX_BYTES:,} bytes")
                    file = archive.extractfile(member)
                    assert file is not None
                    files[name] = file.read()
        return files


def digest_of(files: Mapping[str, bytes]) -> str:
    """SHA-256 of what `sha256sum` prints for the files, in the order of their names."""
    listing = "".join(f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest()
