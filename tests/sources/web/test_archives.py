import io
import json
import tarfile
from collections import Counter

import pytest

from tropeline.core.errors import TropelineError
from tropeline.sources import archives, timos
from tropeline.sources.archives import Archive, digest_of
from tropeline.sources.manifest import Manifest
from tropeline.sources.web.client import Client, CrawlSettings

FILES = {"data/a.txt": b"Ann ran.", "data/b.txt": b"Bob hid."}
ARCHIVE = Archive("https://code.example/data.tar.gz", ("data/*.txt",), digest_of(FILES))


def packed(files, top="project-1"):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(f"{top}/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


def download():
    with Client(CrawlSettings()) as client:
        return ARCHIVE.download(client)


def test_only_the_members_contents_are_pinned(server):
    server.serve(ARCHIVE.url, packed({"README": b"More.", **dict(reversed(FILES.items()))}, top="renamed"))
    assert list(download().items()) == list(FILES.items())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (packed(FILES | {"data/b.txt": b"Bob hid!"}), f"not the pinned {ARCHIVE.digest}"),
        (packed({"data/a.txt": b"Ann ran."}), "not the pinned"),
        (packed(FILES | {"../../escaped.txt": b"Out."}), "points outside"),
        (packed(FILES)[:60], "not a whole"),
        (b"<html>Sign in</html>", "not a whole"),
    ],
    ids=["changed", "lacking", "escaping", "cut", "page"],
)
def test_a_wrong_archive_is_refused_and_not_kept(server, content, cause):
    server.serve(ARCHIVE.url, content)
    with pytest.raises(TropelineError, match=f"{ARCHIVE.url}.*{cause}"):
        download()
    server.serve(ARCHIVE.url, packed(FILES))
    assert download() == FILES


def test_an_archive_that_unpacks_too_large_is_refused(server, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 1000)
    server.serve(ARCHIVE.url, packed({"data/a.txt": b"x" * 1001}))
    with pytest.raises(TropelineError, match="unpacks to more than 1,000 bytes"):
        download()


def test_timos_faults_are_mended():
    table = (
        '\ufeff,,category,sub-category,trope,definition,\n1,1,Cry,,"Big \\""NO!\\""","One can\\t\nstop.",\n'
    )
    files = {
        "data/train.json": {"SeaDog": ['Big \\"NO!\\"', "Cameo"]},
        "data/val.json": {"Seadog": ["Cameo"]},
        "data/test.json": {},
        "data/synopses/Seadog.json": {"mid": "SeaDog", "title": "Sea Dog", "plot": "Ann sails."},
        "data/synopses/Stray.json": {"mid": "Stray", "title": "Stray", "plot": "Bob roams."},
    }
    manifest = Manifest()
    assert timos.read_tropes(table.encode()) == [('Big "NO!"', "Cry", "One can't stop.")]
    assert timos.read_films(
        {name: json.dumps(value).encode() for name, value in files.items()}, manifest
    ) == [
        ("SeaDog", "Sea Dog", "train", "Ann sails.", ['Big "NO!"', "Cameo"]),
        ("Seadog", "Seadog", "validation", None, ["Cameo"]),
    ]
    assert [entry.outcome for entry in manifest.entries] == ["ok", "no-synopsis", "no-split"]


def test_the_published_timos(real_mirror):
    manifest = Manifest()
    with Client(CrawlSettings(mirror=str(real_mirror))) as client:
        corpus = timos.download(client, manifest)
    labels = {label for film in corpus.films for label in film.tropes}
    assert Counter(film.split for film in corpus.films) == {"train": 4059, "validation": 715, "test": 825}
    assert manifest.summary("film") == "films: 5,591 ok, 277 no-split, 8 no-synopsis"
    assert (len(labels), len(labels & {trope.name for trope in corpus.tropes})) == (144, 95)
    assert not any("\\" in cell or "\n" in cell for trope in corpus.tropes for cell in trope)
