"""The stage itself, in a process of its own, on the sample."""

import os
import subprocess
import sys
import threading
from collections import Counter

import pytest
import yaml

from tropeline.core.tables import SPLITS, read_table
from tropeline.sources.tvtropes.names import WIKI

OUT = "data/sample/crawl_tropes"


@pytest.fixture
def start(sample, tmp_path):
    (tmp_path / "inputs").symlink_to(sample.repository / "inputs")

    def start(mirror):
        profile = sample.params["profiles"]["sample"]
        profile["crawl"] = {"mirror": str(mirror)}
        sample.params["crawl"]["backoff_seconds"] = 0
        (tmp_path / "params.yaml").write_text(yaml.safe_dump(sample.params))
        command = [sys.executable, "-c", "from stages.crawl_tropes import main; main()"]
        environment = os.environ | {"PYTHONPATH": str(sample.repository)}
        return subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True)

    return start


def finish(process):
    _, errors = process.communicate(timeout=120)
    return process.returncode, errors


def test_the_sample_has_every_trope_in_every_split(start, sample, tmp_path):
    assert finish(start(sample.mirror))[0] == 0
    films, tropes = (read_table(tmp_path / OUT / f"{name}.parquet") for name in ("films", "tropes"))
    manifest = read_table(tmp_path / OUT / "manifest.parquet").query("kind == 'film'")
    assert Counter(manifest.outcome) == {"ok": 66, "ambiguous": 1, "missing": 1}
    assert len(tropes) == 10 and all(tropes.definition)
    for split in SPLITS:
        assert set(films[films.split == split].tropes.explode()) >= set(tropes.name)


def test_a_killed_crawl_goes_on_and_gives_the_same_bytes(start, sample, server, tmp_path):
    def outputs():
        return {name: (tmp_path / OUT / name).read_bytes() for name in ("films.parquet", "tropes.parquet")}

    server.serve_folder(sample.mirror)
    interrupted, reached, killed = f"{WIKI}Film/Featherweight", threading.Event(), threading.Event()

    def hang(handler):
        handler.answer(200, {"Content-Length": 1000}, b"<html>")
        reached.set()
        killed.wait(60)

    server.replies[interrupted].insert(0, hang)
    process = start(server.url)
    assert reached.wait(60)
    process.kill()
    finish(process)
    killed.set()
    assert not (tmp_path / OUT).exists()

    assert finish(start(server.url))[0] == 0
    assert [url for url, times in Counter(server.asked).items() if times > 1] == [interrupted]
    resumed = outputs()
    assert finish(start(sample.mirror))[0] == 0
    assert outputs() == resumed


def test_a_crawl_that_loses_too_much_leaves_only_its_manifest(start, sample, server, tmp_path):
    server.serve_folder(sample.mirror)
    for name in ("Featherweight", "DeepField"):
        server.serve(f"{WIKI}Film/{name}", 500)
    code, errors = finish(start(server.url))
    assert code and "2 of 69 pages are missing" in errors and "crawl_tropes.failed.parquet" in errors
    assert not (tmp_path / OUT).exists()
    manifest = read_table(tmp_path / f"{OUT}.failed.parquet").query("kind == 'film'")
    assert Counter(manifest.outcome)["failed"] == 2


def test_the_samples_file_names_suit_every_system(sample):
    names = [path.relative_to(sample.mirror).as_posix() for path in sample.mirror.rglob("*")]
    assert len({name.casefold() for name in names}) == len(names)
    assert not set("".join(names)) & set('<>:"\\|?*')
