import subprocess
import sys
from pathlib import Path

import pytest

from tropeline import Detector, Orderer
from tropeline.core.files import read_json

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(("task", "measures"), [("tropes", ["f1", "map"]), ("order", ["accuracy"])])
def test_the_weights_are_those_of_the_committed_metrics_and_of_their_card(task, measures):
    folder, metrics = ROOT / "tropeline" / task / "weights", read_json(ROOT / f"metrics/cpu/{task}/best.json")
    assert read_json(folder / "metrics.json") == metrics
    assert {"profile": "cpu", **read_json(folder / "config.json")["run"]} == metrics["runs"][0]
    assert all(f"{metrics[name]:.2f}" in (folder / "README.md").read_text() for name in measures)


def test_all_weights_fit_in_60_megabytes():
    assert sum(path.stat().st_size for path in ROOT.glob("tropeline/**/weights/*")) < 60e6


def test_a_plain_install_is_enough_and_asks_nothing_of_the_network():
    Detector.from_pretrained(), Orderer.from_pretrained()  # downloads their encoders
    script = """
import os, sys
sys.modules.update(dict.fromkeys("sklearn scipy gensim dvc bs4 joblib ruamel protego platformdirs".split()))
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(9))
from tropeline.cli import app
for command in ("detect", "characters", "order"):
    assert not app([command, "examples/shuffled.txt"], standalone_mode=False)
import tropeline.tropes.models.mulcom
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0 and ran.stdout.count("examples/shuffled.txt") == 3, ran.stderr
