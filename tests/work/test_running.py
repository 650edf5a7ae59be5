import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice

import pytest

from tests.work.jobs import Shout
from tropeline.core.errors import TropelineError
from tropeline.work.running import run_job

TEXTS = [f"text{number}" for number in range(100)]
SHOUTED = [f"TEXT{number}!" for number in range(100)]


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    monkeypatch.setenv("TROPELINE_PROCESSES", "1")


@pytest.fixture
def job(tmp_path):
    return Shout(tmp_path / "log")


@pytest.fixture
def run(tmp_path):
    def run(job, texts, code=("work",)):
        results = list(run_job(job, enumerate(texts), tmp_path / "cache", code))
        assert [label for label, _ in results] == list(range(len(texts)))
        return [result for _, result in results]

    return run


def entries(folder):
    return sorted(path for path in folder.glob("cache/**/*") if path.is_file())


def test_only_new_and_changed_documents_are_computed(run, job):
    assert run(job, TEXTS) == SHOUTED
    assert run(job, ["new", *TEXTS[:50], "changed", *TEXTS[51:]]) == [
        "NEW!",
        *SHOUTED[:50],
        "CHANGED!",
        *SHOUTED[51:],
    ]
    assert job.computed() == [*TEXTS, "new", "changed"]


def test_other_settings_code_or_model_are_not_served_old_results(run, job, monkeypatch):
    run(job, ["a"])
    assert run(replace(job, suffix="?"), ["a"]) == ["A?"]
    run(job, ["a"], code=["core"])
    monkeypatch.setattr(Shout, "version", lambda job: "new weights")
    run(job, ["a"])
    assert job.computed() == ["a"] * 4


@pytest.mark.parametrize("damage", ["emptied", "cut", "flipped", "swapped"])
def test_a_damaged_entry_is_computed_again_and_mended(run, job, tmp_path, damage):
    run(job, TEXTS)
    entry, other = entries(tmp_path)[:2]
    sound = entry.read_bytes()
    damaged = {"emptied": b"", "cut": sound[:-1], "flipped": sound.lower(), "swapped": other.read_bytes()}
    entry.write_bytes(damaged[damage])
    assert run(job, TEXTS) == SHOUTED
    assert len(job.computed()) == 101
    assert entry.read_bytes() == sound


def test_the_cache_may_be_deleted_during_a_run(job, tmp_path):
    results = []
    for _, result in run_job(job, enumerate(TEXTS), tmp_path / "cache", []):
        results.append(result)
        shutil.rmtree(tmp_path / "cache")
    assert results == SHOUTED


def test_several_writers_share_a_cache(run, job, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run, [job] * 4, [TEXTS] * 4)) == [SHOUTED] * 4
    computed = len(job.computed())
    assert run(job, TEXTS) == SHOUTED
    assert len(job.computed()) == computed
    assert len(entries(tmp_path)) == 100


def test_documents_are_streamed(job, tmp_path):
    numbers = count()
    endless = ((number, f"text{number}") for number in numbers)
    assert [result for _, result in islice(run_job(job, endless, tmp_path, []), 100)] == SHOUTED
    assert next(numbers) < 300


def test_a_killed_process_is_a_clear_error_and_the_next_run_finishes(run, job, monkeypatch):
    monkeypatch.setenv("TROPELINE_PROCESSES", "2")
    with pytest.raises(TropelineError, match="killed"):
        run(job, [*TEXTS, "die"])
    assert run(job, [*TEXTS, "die"]) == [*SHOUTED, "DIE!"]


@pytest.mark.parametrize("value", ["0", "two", "-1"])
def test_a_bad_number_of_processes_is_refused(run, job, monkeypatch, value):
    monkeypatch.setenv("TROPELINE_PROCESSES", value)
    with pytest.raises(TropelineError, match="TROPELINE_PROCESSES"):
        run(job, TEXTS)
