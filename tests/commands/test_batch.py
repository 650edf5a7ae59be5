"""What `detect`, `characters` and `order` share."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tropeline.commands import outputs

CHARACTERS = ["characters", "--backend", "names"]
FRENCH = (
    "Marie arrive dans une petite ville où elle rencontre un vieux marin qui lui raconte la fin de son père."
)


@pytest.mark.parametrize("command", ["detect", "characters", "order"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no file or folder"),
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (FRENCH.encode(), "not look like English"),
        ("Анна встречает Бориса.".encode(), "not look like English"),
        (b"The end. " * 250_000, "the limit is 2,000,000"),
    ],
    ids=["missing", "empty", "binary", "French", "Russian", "long"],
)
def test_bad_input_is_one_line(tropeline, command, content, cause):
    if content is not None:
        Path("story.txt").write_bytes(content)
    ran = tropeline(command, "story.txt")
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert cause in ran.err and "story.txt" in ran.err


def test_bad_rows_and_files_are_named_and_the_others_finish(tropeline):
    Path("in/deep").mkdir(parents=True)
    Path("in/a.csv").write_text(
        f"id,text\n1,Ann runs.\nblank,\nfr,{FRENCH}\nwide,Ann, sad, runs.\n5,Bob runs.\n"
    )
    Path("in/b.jsonl").write_text('{"text": "Ann runs."}\n{"text": "Bo\n{"text": "Bob runs \\ud83d"}\n')
    for name in ("in/deep/c.txt", "in/d.docx", "in/.hidden.txt", "in/cover.jpg"):
        Path(name).write_text("Ann runs.")
    ran = tropeline(*CHARACTERS, "in", "--format", "json")
    assert ran.code == 3
    assert [record["id"] for record in ran.records] == [
        "1",
        "5",
        "in/b.jsonl:1",
        "in/b.jsonl:3",
        "in/deep/c.txt",
    ]
    assert all(
        name in ran.err for name in ("id blank", "id fr", "id wide", "b.jsonl, line 2", "d.docx", "5 of 10")
    )


@pytest.mark.parametrize(
    ("piped", "id"),
    [
        ("Text, as ever, fails Ann.\nShe runs.", "stdin"),
        ("ID;Plot\n007;Ann runs.", "007"),
        ('{"id": 7, "text": "Run"}', "7"),
    ],
)
def test_standard_input_is_a_story_or_a_table(tropeline, piped, id):
    assert [
        record["id"] for record in tropeline(*CHARACTERS, "-", "--format", "json", stdin=piped).records
    ] == [id]


def test_no_output_overwrites_an_input(tropeline):
    Path("link.csv").symlink_to("examples/plots.csv")
    before = Path("link.csv").read_bytes()
    for given, output in [("examples/plots.csv", "link.csv"), ("examples", "examples/../examples/plots.csv")]:
        assert "is an input" in tropeline(*CHARACTERS, given, "--output", output).err
    assert Path("examples/plots.csv").read_bytes() == before


@pytest.mark.parametrize("name", ["examples/out.csv", "examples/out.jsonl"])
def test_a_result_within_the_input_folder_is_no_input(tropeline, name):
    Path("examples/pairs.csv").unlink()
    assert [tropeline(*CHARACTERS, "examples", "--output", name).code for _ in range(2)] == [0, 0]


def test_a_terse_logline_is_english(tropeline):
    logline = (
        "In a dystopian future, a lonely robot falls in love, sparking a rebellion against a cruel regime."
    )
    assert tropeline(*CHARACTERS, stdin=logline).code == 0


@pytest.fixture
def interrupted(tropeline, monkeypatch):
    """Stops a run within its third story, and then lists how many stories each write adds."""
    Path("plots.csv").write_text("text\n" + "".join(f"Ann meets Bob {n} times.\n" for n in range(5)))
    write, written = outputs.Output.write, []

    def run(name):
        def stopping(self, text, stories=0):
            if self.done == 2:
                write(self, text[:9])
                raise KeyboardInterrupt
            write(self, text, stories)

        Path(name).write_text("an older result")
        monkeypatch.setattr(outputs.Output, "write", stopping)
        assert tropeline(*CHARACTERS, "plots.csv", "--output", name).code == 130
        assert Path(name).read_text() == "an older result"
        monkeypatch.setattr(
            outputs.Output,
            "write",
            lambda self, text, stories=0: (written.append(stories), write(self, text, stories)),
        )
        return written

    return run


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.html"])
def test_an_interrupted_run_goes_on_to_the_same_bytes(tropeline, interrupted, name):
    written = interrupted(name)
    assert tropeline(*CHARACTERS, "plots.csv", "--output", name).code == 0
    assert sum(written) == 3
    tropeline(*CHARACTERS, "plots.csv", "--output", f"whole-{name}")
    assert Path(name).read_bytes() == Path(f"whole-{name}").read_bytes()
    assert [path.name for path in Path().glob("out*")] == [name]


def test_a_run_starts_again_if_its_input_changed(tropeline, interrupted):
    interrupted("out.jsonl")
    Path("plots.csv").write_text("text\nZoe meets Bob.\n")
    tropeline(*CHARACTERS, "plots.csv", "--output", "out.jsonl")
    assert json.loads(Path("out.jsonl").read_text())["characters"][0]["name"] == "Zoe"


def test_a_refusal_waits_for_no_model_to_be_imported():
    script = "import sys; sys.modules.update(torch=None, spacy=None); from tropeline.cli import main; main()"
    for command in ("detect", "characters", "order"):
        ran = subprocess.run(
            [sys.executable, "-c", script, command], input="", capture_output=True, text=True
        )
        assert (ran.returncode, ran.stderr) == (1, "Error: stdin: The text is empty.\n")
