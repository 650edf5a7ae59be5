"""A real scheduler and two worker processes, on loopback."""

import os
import shutil
import socket

import dask
import numpy as np
import pytest
from distributed import Client, LocalCluster

from tests.work.jobs import Shout
from tropeline.characters.backends import Coref
from tropeline.characters.job import FindCasts
from tropeline.core.errors import TropelineError
from tropeline.core.files import digest_of_files
from tropeline.features.jobs import EncodeTexts
from tropeline.features.pretrained import Pretrained
from tropeline.text.sentences import split_sentences
from tropeline.text.story import Story
from tropeline.work.code import Code
from tropeline.work.running import run_job

TEXTS = [f"{name} meets Bob Lee. She trusts him, but he robs her." for name in ("Ann", "Mary Roy", "Dr. Wu")]


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as it:
        yield it


@pytest.fixture
def run(tmp_path_factory, monkeypatch):
    def run(job, items, scheduler=""):
        monkeypatch.setenv("TROPELINE_PROCESSES", "1")
        monkeypatch.setenv("TROPELINE_SCHEDULER", scheduler)
        return [
            result for _, result in run_job(job, enumerate(items), tmp_path_factory.mktemp("cache"), ["work"])
        ]

    return run


def test_a_worker_killed_midway_changes_no_result(run, cluster, tmp_path):
    job, texts = Shout(tmp_path / "log"), [f"text{number}" for number in range(200)]
    texts[100] = "die"
    assert run(job, texts, cluster.scheduler_address) == [f"{text.upper()}!" for text in texts]
    assert job.computed().count("die") == 2
    assert len(job.processes() - {os.getpid()}) >= 2


def test_characters_match_a_local_run(run, cluster):
    job, stories = FindCasts(Coref()), [Story(text, split_sentences(text)) for text in TEXTS]
    casts = run(job, stories, cluster.scheduler_address)
    assert casts == run(job, stories)
    assert [character.name for character in casts[0]] == ["Ann", "Bob Lee"]


def test_vectors_match_a_local_run(run, cluster, tiny_encoder):
    job, documents = EncodeTexts(Pretrained(str(tiny_encoder))), [TEXTS, [], TEXTS[:1]]
    vectors = run(job, documents, cluster.scheduler_address)
    assert [len(rows) for rows in vectors] == [3, 0, 1]
    np.testing.assert_allclose(np.concatenate(vectors), np.concatenate(run(job, documents)), atol=2e-3)


def test_workers_with_other_code_are_refused(run, cluster, tmp_path, monkeypatch):
    monkeypatch.setattr("tropeline.work.code.PACKAGE", tmp_path)
    with pytest.raises(TropelineError, match="other code"):
        run(Shout(tmp_path / "log"), ["a"], cluster.scheduler_address)


def test_workers_are_refused_once_their_code_is_edited_on_a_shared_disk(cluster, tmp_path):
    def use(source):
        (tmp_path / "job.py").write_text(source)
        here = Code([str(tmp_path / "job.py")], digest_of_files([tmp_path / "job.py"]))
        with Client(cluster, set_as_default=False) as client:
            client.run(here.check)

    use("old")
    with pytest.raises(TropelineError, match="restart"):
        use("new")


def test_a_worker_loads_a_model_again_when_its_files_change(run, cluster, tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    job = EncodeTexts(Pretrained(str(folder)))
    run(job, [["Ann " * 50_000]] * 2, cluster.scheduler_address)  # a block for each worker
    network = job.encoder.load()[0]
    network.encoder.layer[-1].output.LayerNorm.bias.data += 100
    network.save_pretrained(folder)
    assert run(job, [["Ann"]], cluster.scheduler_address)[0].min() > 90


def test_a_scheduler_that_is_not_there_is_named(run, tmp_path):
    with socket.socket() as closed, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(TropelineError, match=f"no Dask scheduler answers at {address}"):
            run(Shout(tmp_path / "log"), ["a"], address)
