import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]


class Project:
    """A folder in which to run real git and real DVC."""

    def __init__(self, path, **environment):
        self.path = path
        self.environment = {name: value for name, value in os.environ.items() if "TROPELINE" not in name} | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "TROPELINE_CACHE": str(path.with_name(f"{path.name}-downloads")),
            "TROPELINE_PROCESSES": "1",
            "DVC_SITE_CACHE_DIR": str(path.with_name(f"{path.name}-dvc")),
            **{f"GIT_{who}_NAME": "Test" for who in ("AUTHOR", "COMMITTER")},
            **{f"GIT_{who}_EMAIL": "test@example.org" for who in ("AUTHOR", "COMMITTER")},
            **environment,
        }

    def start(self, *command):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=self.path, env=self.environment, start_new_session=True, **pipes)

    def run(self, *command, fails=False):
        with self.start(*command) as process:
            output = process.stdout.read()
        assert bool(process.returncode) == fails, output
        return output

    def repro(self, *targets):
        """The stages that ran."""
        return set(re.findall(r"Running stage '(.+)'", self.run("dvc", "repro", *targets)))

    def stale(self):
        return set(json.loads(self.run("dvc", "status", "--json").splitlines()[-1]))

    def commit(self):
        self.run("git", "add", "--all")
        self.run("git", "commit", "--message", "Run")

    def read(self, name):
        return yaml.safe_load((self.path / name).read_bytes())

    def set_params(self, changes):
        params = self.read("params.yaml")
        for name, value in changes.items():
            *parents, key = name.split(".")
            section = params
            for parent in parents:
                section = section[parent]
            section[key] = value
        (self.path / "params.yaml").write_text(yaml.safe_dump(params, sort_keys=False))

    def clone(self, path):
        self.run("git", "clone", ".", path)
        return Project(path)

    def outputs(self):
        """The digests of what each stage wrote."""
        return {name: stage["outs"] for name, stage in self.read("dvc.lock")["stages"].items()}

    def edit(self, name):
        with (self.path / name).open("a") as file:
            file.write("# edited\n")


@pytest.fixture(scope="session")
def tiny_params(tiny_encoder):
    return {
        "profile": "sample",
        "profiles.sample.encoder": {"name": str(tiny_encoder), "revision": None},
        "profiles.sample.pair_features.encoder": {"name": str(tiny_encoder), "revision": None},
        "coref.backend": "names",
        "train_tropes": {name: {"model": name} for name in ("tfidf", "mulcom")},
        "audit_tropes": [],
        "top_tropes": {"mulcom_top3": {"row": "mulcom", "top": 3}},
        "train_order": {"bert_features": {"model": "bert_features"}},
        "models.tropes.mulcom.width": 16,
        "models.tropes.mulcom.training.epochs": 3,
        "models.order.bert_features.training.epochs": 3,
        "evaluate.resamples": 50,
    }


@pytest.fixture(scope="session")
def origin(tmp_path_factory, tiny_params):
    """A copy of this working tree that has run the whole pipeline, committed it and pushed to a remote."""
    project = Project(tmp_path_factory.mktemp("origin"))
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
        if (ROOT / name).is_file() and not name.startswith(("metrics/sample/", "dvc.lock")):
            (project.path / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, project.path / name)
    project.set_params(tiny_params)
    project.run("git", "init", "--initial-branch", "main")
    project.run("dvc", "remote", "add", "--default", "team", tmp_path_factory.mktemp("remote"))
    project.repro()
    project.commit()
    project.run("dvc", "push")
    return project


@pytest.fixture
def clone(origin, tmp_path):
    project = origin.clone(tmp_path / "clone")
    project.run("dvc", "pull")
    return project


@pytest.fixture(scope="session")
def initialised(origin, tiny_params, tmp_path_factory):
    """A project made by `tropeline init`, from a wheel installed outside the repository, and then run."""
    folder = tmp_path_factory.mktemp("user")
    origin.run("pip", "install", "--no-deps", "--no-build-isolation", "--target", folder / "site", ".")
    Project(folder, PYTHONPATH=str(folder / "site")).run(folder / "site/bin/tropeline", "init", "stories")
    project = Project(folder / "stories", PYTHONPATH=str(folder / "site"))
    project.set_params(tiny_params)
    project.repro()
    project.commit()
    return project
