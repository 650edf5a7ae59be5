"""A copy of the sources, in a folder or behind a URL: `https://HOST/PATH` lies at `MIRROR/HOST/PATH`."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from tropeline.core.errors import TropelineError


def _place(url: str) -> str:
    """HOST/PATH. A query is part of the file's name, as `wget --mirror` saves it."""
    return url.partition("://")[2].replace("?", "%3F")


@dataclass(frozen=True)
class FolderMirror:
    root: Path

    def __str__(self) -> str:
        return str(self.root)

    def file(self, url: str) -> Path | None:
        parts = re.split(r"[/\\]", unquote(_place(url)))
        path = self.root.joinpath(*parts)
        return path if ".." not in parts and path.is_file() else None


@dataclass(frozen=True)
class WebMirror:
    root: str

    def __str__(self) -> str:
        return self.root

    @property
    def is_local(self) -> bool:
        return bool(re.fullmatch(r"localhost|::1|127(\.\d+){3}", urlsplit(self.root).hostname or ""))

    def address(self, url: str) -> str:
        return f"{self.root}/{_place(url)}"

    def redirected(self, url: str, location: str) -> str:
        """The source's URL that a `Location` stands for, be it in the mirror's terms or in the source's."""
        place = urljoin(self.address(url), location).removeprefix(f"{self.root}/")
        names_a_host = "." in place.partition("/")[0]
        return f"https://{place}" if names_a_host else urljoin(url, location)


def open_mirror(location: str) -> FolderMirror | WebMirror:
    if re.match(r"https?://[^/]", location):
        return WebMirror(location.rstrip("/"))
    if (folder := Path(location).expanduser()).is_dir():
        return FolderMirror(folder)
    raise TropelineError(
        f"The mirror {location} is neither a folder nor an http(s) URL. "
        "Mend TROPELINE_MIRROR, or the profile's crawl.mirror."
    )
