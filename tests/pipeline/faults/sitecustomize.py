"""On PYTHONPATH, this makes a stage suffer the next fault that waits for it in the folder FAULTS."""

import os
import resource
import signal
import sys
from itertools import count
from pathlib import Path

stage = "@".join(sys.orig_argv[2:]).removeprefix("stages.")
waiting = (Path(os.environ["FAULTS"], f"{stage}.{kind}") for kind in ("kill", "full"))
fault = next((path for path in waiting if stage.replace("@", "").isidentifier() and path.exists()), None)
finished_files = count(1)


def strike(event, _):
    """Once the stage has stored some of its work: files are renamed into place."""
    if event == "os.rename" and next(finished_files) == 2:
        fault.unlink()
        if fault.suffix == ".kill":
            os.killpg(0, signal.SIGKILL)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


if fault:
    sys.dont_write_bytecode = True
    sys.addaudithook(strike)
