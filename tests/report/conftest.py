import contextlib

import pytest
import yaml

from stages import evaluate_order, evaluate_top, evaluate_tropes, project, report
from tests.evaluation.tiny_run import write_run

PARAMS = {
    "profile": "tiny",
    "profiles": {"tiny": {}},
    "seed": 0,
    "evaluate": {"resamples": 200, "confidence": 0.95},
    "train_tropes": {name: {} for name in ("mulcom", "bert_finetuned", "bert_frozen", "rrn")},
    "top_tropes": {"mulcom_top1": {"row": "mulcom", "top": 1}},
    "train_order": {name: {} for name in ("bert_30", "bert_128", "bert_30_paper_split")},
}


@contextlib.contextmanager
def inside(root):
    project.params.cache_clear()
    try:
        with contextlib.chdir(root):
            yield
    finally:
        project.params.cache_clear()


@pytest.fixture(scope="session")
def run_report():
    def run(root):
        with inside(root):
            report.main()
        return root / "reports" / "tiny"

    return run


@pytest.fixture(scope="session")
def evaluated(tmp_path_factory):
    """A project that has run all but its report, and has not trained `rrn`."""
    root = tmp_path_factory.mktemp("project")
    write_run(root)
    (root / "params.yaml").write_text(yaml.safe_dump(PARAMS, sort_keys=False))
    with inside(root):
        for task, stage in {"tropes": evaluate_tropes, "order": evaluate_order}.items():
            for folder in (root / "models" / "tiny" / task).iterdir():
                stage.main(folder.name)
        evaluate_top.main("mulcom_top1")
    return root


@pytest.fixture(scope="session")
def reported(evaluated, run_report):
    return run_report(evaluated)
