from pathlib import Path

import pytest

import tropeline.tropes.models
from stages import project
from stages.check_params import check
from stages.entries import entry
from stages.train_tropes import Options
from tropeline.core.errors import TropelineError
from tropeline.core.settings import Count, Seed

ROOT = Path(__file__).parents[2]


def test_a_param_that_the_profile_would_override_is_refused(monkeypatch):
    written = {"profile": "cpu", "profiles": {"cpu": {"pairs": {"caps": 1}}}, "pairs": {"caps": 2}}
    monkeypatch.setattr(project, "params", lambda: written)
    with pytest.raises(TropelineError, match=r"pairs\.caps: it is set in the profile too"):
        project.section("pairs", dict)


@pytest.mark.parametrize(("kind", "value"), [(Count, True), (Count, 0), (Seed, "13"), (Seed, -1)])
def test_a_value_of_the_wrong_kind_is_refused(kind, value):
    with pytest.raises(TropelineError, match="epochs"):
        project.checked(kind, value, "epochs")


def test_an_input_must_be_where_dvc_sees_it_change(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("inputs", "elsewhere"):
        Path(folder).mkdir()
    Path("elsewhere/films.csv").touch()
    Path("inputs/films.csv").symlink_to(tmp_path / "elsewhere/films.csv")
    Path("inputs/linked").symlink_to(tmp_path / "elsewhere")
    project.check_input(Path("inputs/films.csv"), "synopses")
    for path in ("elsewhere/films.csv", "inputs/linked/films.csv", "inputs/absent.csv"):
        with pytest.raises(TropelineError, match=f"synopses: .*{path}"):
            project.check_input(Path(path), "synopses")


def test_the_committed_params_pass_in_every_profile(monkeypatch):
    monkeypatch.chdir(ROOT)
    for profile in project.params()["profiles"]:
        monkeypatch.setitem(project.params(), "profile", profile)
        check()
    monkeypatch.setitem(project.params()["train_tropes"], "rrn", {"model": "mulcom", "heads": 0})
    with pytest.raises(TropelineError, match=r"train_tropes\.rrn\.heads"):
        check()


@pytest.mark.parametrize(("profile", "filters"), [("sample", 16), ("paper", 1024)])
def test_a_row_overlays_its_models_settings_for_the_profile(monkeypatch, profile, filters):
    monkeypatch.chdir(ROOT)
    monkeypatch.setitem(project.params(), "profile", profile)
    monkeypatch.setitem(
        project.params()["train_tropes"], "folk", {"model": "folk", "training": {"epochs": 99}}
    )
    config = entry("folk", tropeline.tropes.models, Options).config
    assert (config.filters, config.training.epochs, config.training.batch_size) == (filters, 99, 16)
