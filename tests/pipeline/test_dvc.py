"""DVC behaves as its users expect. Each test runs the real command."""

import json
import socket

import pytest

DROPOUT = "models.tropes.mulcom.dropout"


def test_every_model_has_the_metrics_of_its_task(origin):
    for task, names in {"tropes": ["f1", "macro_f1", "map"], "order": ["accuracy"]}.items():
        for model in origin.read("params.yaml")[f"train_{task}"]:
            metrics = origin.read(f"metrics/sample/{task}/{model}.json")
            for name in names:
                low, high = metrics["intervals"][name]
                assert 0 < metrics[name] <= 100
                assert 0 <= low <= high <= 100
                assert 0 < metrics["validation"][name] <= 100
            assert {"hardware", "inputs", "settings", "sizes"} <= set(metrics["runs"][0])


def test_a_second_repro_runs_nothing(origin):
    assert origin.repro() == set()
    assert origin.run("git", "status", "--porcelain") == ""


def test_a_fresh_clone_pulls_and_computes_nothing(clone):
    assert clone.repro() == set()
    assert (clone.path / "models/sample/tropes/mulcom/model.safetensors").exists()


def test_plots_show_precision_recall_and_training_curves(origin, tmp_path):
    output = origin.run("dvc", "plots", "show", "--out", tmp_path)
    assert "WARNING" not in output
    page = (tmp_path / "index.html").read_text()
    assert all(word in page for word in ("precision", "recall", "epoch", "mulcom", "bert_features"))


def test_a_training_param_reruns_one_model_and_metrics_diff_shows_it(clone):
    clone.run("git", "switch", "--create", "more-dropout")
    clone.set_params({DROPOUT: 0.7})
    assert clone.repro() == {
        "train_tropes@mulcom",
        "evaluate_tropes@mulcom",
        "evaluate_top@mulcom_top3",
        "report",
    }
    clone.commit()
    changes = json.loads(clone.run("dvc", "metrics", "diff", "main", "more-dropout", "--json"))
    assert set(changes) == {"metrics/sample/tropes/mulcom.json", "metrics/sample/tropes/mulcom_top3.json"}
    assert changes["metrics/sample/tropes/mulcom.json"]["map"]["diff"] != 0


def test_an_experiment_sets_a_param(clone):
    clone.run("dvc", "exp", "run", "--set-param", f"{DROPOUT}=0.7", "--name", "trial")
    assert clone.read("metrics/sample/tropes/mulcom.json")["runs"][0]["settings"]["dropout"] == 0.7
    assert "trial" in clone.run("dvc", "exp", "list")


def test_editing_a_model_makes_that_model_stale_and_no_features(clone):
    clone.edit("tropeline/tropes/models/mulcom.py")
    assert clone.stale() == {"train_tropes@mulcom"}


def test_a_model_is_one_file_and_one_entry(clone):
    models = clone.path / "tropeline/tropes/models"
    (models / "mine.py").write_text((models / "prior.py").read_text())
    clone.set_params({"train_tropes.mine": {"model": "mine"}, "models.tropes.mine": {}})
    assert clone.repro() == {"train_tropes@mine", "evaluate_tropes@mine", "report"}


@pytest.mark.parametrize(
    ("name", "value"),
    [("models.order.bert_features.training.epoks", 3), (DROPOUT, 1.5), ("evaluat", {"resamples": 3})],
)
def test_a_bad_param_is_refused_by_name_before_any_work(origin, tmp_path, name, value):
    project = origin.clone(tmp_path / "bare")
    project.set_params({name: value})
    output = project.run("dvc", "repro", fails=True)
    assert f"Error: params.yaml: {name}: " in output
    assert "Traceback" not in output
    assert not list(project.path.glob("data/*/*"))


def test_an_unreachable_source_is_one_clear_message(clone):
    clone.set_params({"profile": "cpu", "crawl.backoff_seconds": 0.01})
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        clone.environment["TROPELINE_MIRROR"] = f"http://127.0.0.1:{closed.getsockname()[1]}"
        output = clone.run("dvc", "repro", "crawl_tropes", fails=True)
    [message] = [line for line in output.splitlines() if line.startswith("Error: ")]
    assert "github.com/htsucml/TiMoS" in message
    assert "TROPELINE_MIRROR" in message
