"""A job that worker processes can import."""

import json
import os
import signal
from dataclasses import dataclass
from pathlib import Path

from tropeline.work.job import Job, as_json


@dataclass(frozen=True)
class Shout(Job):
    """Notes each text that it computes, and its process. The first process to be given "die" is killed."""

    log: Path
    suffix: str = "!"

    def load(self):
        def shout(text):
            with self.log.open("a") as file:
                file.write(f"{os.getpid()} {text}\n")
            if text == "die" and self.computed().count("die") == 1:
                os.kill(os.getpid(), signal.SIGKILL)
            return as_json(text.upper() + self.suffix)

        return lambda texts: map(shout, texts)

    def parse(self, content):
        return json.loads(content)

    def characters_at_once(self):
        return 40

    def computed(self):
        return self.log.read_text().split()[1::2]

    def processes(self):
        return set(map(int, self.log.read_text().split()[::2]))
