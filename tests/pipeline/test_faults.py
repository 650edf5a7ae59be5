from pathlib import Path

KILLED = [
    "clean_tropes",
    "coref",
    "sentence_features",
    "paragraph_features",
    "graph_features",
    "word_features",
    "train_tropes@mulcom",
    "clean_stories",
    "pair_features",
    "train_order@bert_features",
]
OUT_OF_SPACE = ["coref", "sentence_features", "train_tropes@mulcom"]


def test_kills_and_a_full_disk_change_no_byte_of_the_results(origin, tmp_path):
    project, faults = origin.clone(tmp_path / "clone"), tmp_path / "faults"
    faults.mkdir()
    for name in [*(f"{stage}.kill" for stage in KILLED), *(f"{stage}.full" for stage in OUT_OF_SPACE)]:
        (faults / name).touch()
    project.environment |= {"PYTHONPATH": str(Path(__file__).with_name("faults")), "FAULTS": str(faults)}

    log = ""
    while waiting := set(faults.iterdir()):
        log += (output := project.run("dvc", "repro", fails=True))
        [fault] = waiting - set(faults.iterdir())
        stage = project.read("dvc.lock")["stages"][fault.stem]
        assert not (project.path / stage["outs"][0]["path"]).exists()
        if fault.suffix == ".full":
            assert "File too large" in output
            assert "Traceback" not in output
    log += project.run("dvc", "repro")

    assert project.outputs() == origin.outputs()
    assert "Going on from a checkpoint" in log
