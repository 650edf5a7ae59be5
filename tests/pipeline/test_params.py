from pathlib import Path

import pytest

from stages import project
from tropeline.core.errors import TropelineError
from tropeline.core.settings import Count, Seed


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
