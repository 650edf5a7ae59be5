"""The `neuralcoref` back end. As in the trope paper, every cluster is a character, even a car."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from tropeline.characters.cast import Cast, Character
from tropeline.core.errors import TropelineError
from tropeline.text.story import Span, Story

WORKER = Path(__file__).with_name("worker.py")
ENVIRONMENT = Path(__file__).with_name("environment.yml")
FIX = f"Build its environment with `micromamba create -y -p DIR -f {ENVIRONMENT}`, and name DIR/bin/python."


class NeuralcorefResolver:
    def __init__(self, python: str) -> None:
        if (found := shutil.which(Path(python).expanduser())) is None:
            raise TropelineError(f"There is no Python at {python} to run neuralcoref. {FIX}")
        self.python = found

    def casts(self, stories: Iterable[Story]) -> Iterator[Cast]:
        command = [self.python, "-I", str(WORKER)]  # -I: none of this Python's paths
        with (
            tempfile.TemporaryFile() as log,
            subprocess.Popen(
                command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log
            ) as worker,
        ):
            assert worker.stdin and worker.stdout
            for story in stories:
                with suppress(
                    BrokenPipeError
                ):  # a worker that has died gives no answer, and its log says why
                    worker.stdin.write(json.dumps(story.text).encode() + b"\n")
                if not (answer := worker.stdout.readline()):
                    code = worker.wait()
                    log.seek(0)
                    cause = log.read().decode(errors="replace").strip().rpartition("\n")[2]
                    raise TropelineError(
                        f"neuralcoref stopped under {self.python} (exit {code}): {cause}. {FIX}"
                    )
                cast = [
                    Character(cluster["name"], sorted(Span(*span) for span in cluster["mentions"]))
                    for cluster in json.loads(answer)
                ]
                yield sorted(cast, key=lambda character: character.mentions[0])
