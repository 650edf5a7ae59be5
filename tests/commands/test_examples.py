"""The manual's examples: every block of Python, and every block marked `sh`.

Indented blocks need a pipeline's run, and `tests/pipeline` has their like.
"""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCKS = [
    pytest.param(language, code, id=f"{page.name}-{number}")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, (language, code) in enumerate(re.findall(r"```(python|sh)\n(.*?)```", page.read_text(), re.S))
]


@pytest.mark.parametrize(("language", "code"), BLOCKS)
def test_an_example_runs(tropeline, language, code):
    if language == "python":
        exec(code, names := {"__name__": __name__})
        assert len(names) > 2
    for program, *arguments in (
        shlex.split(line, comments=True) for line in code.splitlines() if language == "sh"
    ):
        ran = tropeline(*arguments)
        assert (program, ran.code) == ("tropeline", 0), ran.err
