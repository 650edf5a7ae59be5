import json

import pytest

from tropeline.commands.init import init
from tropeline.core.errors import TropelineError


def test_a_new_project_gives_the_same_bytes_as_the_repository(initialised, origin):
    """Two runs from nothing, so this also shows that a rerun with the same seed repeats exactly."""
    assert initialised.outputs() == origin.outputs()
    assert initialised.repro() == set()


def test_a_change_to_the_installed_library_makes_only_its_users_stale(initialised):
    installed = initialised.path.parent / "site/tropeline/features/edges.py"
    before = installed.read_bytes()
    initialised.edit(installed)
    try:
        assert initialised.stale() == {"graph_features"}
    finally:
        installed.write_bytes(before)


def test_an_experiment_runs_in_a_new_project(initialised):
    try:
        initialised.run("dvc", "exp", "run", "--set-param", "models.tropes.tfidf.length_weight=9")
        changes = json.loads(initialised.run("dvc", "metrics", "diff", "--json"))
        assert list(changes) == ["metrics/sample/tropes/tfidf.json"]
    finally:
        initialised.run("git", "reset", "--hard")
        initialised.run("dvc", "checkout")


def test_init_links_a_clone_and_changes_nothing_else(initialised, tmp_path):
    initialised.run("git", "clone", ".", tmp_path / "clone")
    init(tmp_path / "clone")
    assert (tmp_path / "clone/tropeline/features/encoder.py").exists()
    assert initialised.run("git", "-C", tmp_path / "clone", "status", "--porcelain") == ""


def test_init_leaves_a_folder_with_files_alone(tmp_path):
    (tmp_path / "params.yaml").write_text("mine")
    with pytest.raises(TropelineError, match="not an empty folder"):
        init(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
