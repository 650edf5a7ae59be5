import json

from typer.testing import CliRunner

from tropeline.cli import app


def run(*arguments):
    return CliRunner().invoke(app, ["characters", *map(str, arguments)], catch_exceptions=False).stdout


def test_json_has_a_line_a_story_with_offsets_into_the_text_as_read(tmp_path):
    text = "Ann Roy (Jo Smith)\r\nmeets Bob. She leaves."
    (tmp_path / "plot.txt").write_bytes(text.encode("utf-16"))
    (tmp_path / "more.csv").write_text("id,blurb,plot\n007,x,Rain falls.\n")
    first, second = map(
        json.loads, run(tmp_path / "plot.txt", tmp_path / "more.csv", "--format", "json").splitlines()
    )
    assert first == {
        "id": str(tmp_path / "plot.txt"),
        "characters": [
            {
                "name": "Ann Roy",
                "mentions": [
                    {"start": 0, "end": 7, "text": "Ann Roy"},
                    {"start": 31, "end": 34, "text": "She"},
                ],
            },
            {"name": "Bob", "mentions": [{"start": 26, "end": 29, "text": "Bob"}]},
        ],
        "relations": [
            {"characters": [0, 1], "names": ["Ann Roy", "Bob"], "sentences": [{"start": 0, "end": 30}]}
        ],
    }
    assert second == {"id": "007", "characters": [], "relations": []}


def test_the_table_shows_who_appears_with_whom_and_keeps_ids_as_text(tmp_path):
    (tmp_path / "plots.csv").write_text(
        "key,blurb\n[red]=1,Ann meets Bob. Bob helps Ann.\n[/b],Rain falls.\n"
    )
    shown = run(tmp_path / "plots.csv", "--text-column", "blurb", "--id-column", "key", "--backend", "names")
    assert "[red]=1" in shown and "[/b]: no characters" in shown
    assert "Ann 2 Bob (2)" in " ".join(shown.replace("│", "").split())
