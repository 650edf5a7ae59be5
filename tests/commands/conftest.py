import io
import json
import shutil
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from tropeline import Detector, Orderer, cli

EXAMPLES = Path(__file__).parents[2] / "examples"
LOADED_ONCE = {kind: cache(kind.from_pretrained) for kind in (Detector, Orderer)}


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def story():
    return (EXAMPLES / "the-salt-road.txt").read_text()


@pytest.fixture
def tropeline(monkeypatch, capsys, tmp_path):
    """Runs the command as its script does, in a folder that holds the examples."""
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    (tmp_path / "inputs").symlink_to(EXAMPLES.with_name("inputs"))
    monkeypatch.chdir(tmp_path)
    for kind, load in LOADED_ONCE.items():
        monkeypatch.setattr(kind, "from_pretrained", load)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["tropeline", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as ended:
            cli.main()
        code, (out, err) = ended.value.code, capsys.readouterr()
        return Ran(1, out, f"{err}{code}\n") if isinstance(code, str) else Ran(code, out, err)

    return run
