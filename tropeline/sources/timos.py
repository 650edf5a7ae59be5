"""TiMoS as published: labels by TVTropes' editors (Chang et al. 2021), and synopses (Su et al. 2024)."""

import csv
import io
import json
import re
from collections.abc import Mapping

from tropeline.core.tables import Split
from tropeline.sources.archives import Archive
from tropeline.sources.films import Corpus, Film, Trope
from tropeline.sources.manifest import Manifest
from tropeline.sources.web.client import Client

TROPE_FILE = "data/tropes.csv"
LABEL_FILES: dict[Split, str] = {
    "train": "data/train.json",
    "validation": "data/val.json",
    "test": "data/test.json",
}
LABELS = Archive(
    "https://github.com/htsucml/TiMoS/archive/203dfb9477fd10220427d9bfe6cd922a00e5b475.tar.gz",
    (TROPE_FILE, *LABEL_FILES.values()),
    "15f664f65a03457f42d031d2fe61283b483d5f9894bee201c523fb5c3c8901bc",
)
SYNOPSES = Archive(
    "https://github.com/Shelley1214/Trope/archive/f982b486187a55d95a7fdcfd3e31c6c025fd708a.tar.gz",
    ("data/synopses/*.json",),
    "f1e7603abdbedf33457226a58a4d89008d053636555b3b81a6a90a5cfb2b92c3",
)


def download(client: Client, manifest: Manifest) -> Corpus:
    files: dict[str, bytes] = {}
    for name, archive in {"labels": LABELS, "synopses": SYNOPSES}.items():
        files |= archive.download(client)
        manifest.add("archive", name, archive.url, detail=archive.digest)
    return Corpus(read_films(files, manifest), read_tropes(files[TROPE_FILE]))


def read_films(files: Mapping[str, bytes], manifest: Manifest) -> list[Film]:
    # Joined on the exact `mid`: file names differ from it, and `ManHunt` must not get the plot of `Manhunt`.
    records = (json.loads(content) for name, content in files.items() if name.startswith("data/synopses/"))
    synopses = {record["mid"]: record for record in records}
    films = []
    for split, name in LABEL_FILES.items():
        for id, labels in sorted(json.loads(files[name]).items()):
            tropes = sorted(map(_mended, labels))
            if synopsis := synopses.pop(id, None):
                films.append(Film(id, synopsis["title"], split, synopsis["plot"], tropes))
                manifest.add("film", id, None)
            else:
                films.append(Film(id, id, split, None, tropes))
                manifest.add("film", id, None, "no-synopsis", "labelled, but no synopsis was published")
    for id in sorted(synopses):
        manifest.add("film", id, None, "no-split", "a synopsis without labels")
    return films


def read_tropes(content: bytes) -> list[Trope]:
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    return [Trope(_mended(row["trope"]), row["category"], _mended(row["definition"])) for row in rows]


def _mended(text: str) -> str:
    """On one line, without the backslashes that escape quotes or stand for lost apostrophes and dashes."""
    text = re.sub(r"(?<=\w)\\(?=\w)", "'", text).replace('\\"', '"').replace(" \\ ", " - ")
    return " ".join(text.split())
