"""Each command's time and memory, from a cold start.

python -m benchmarks.commands [PROFILE]    after `dvc repro`, with that profile's synopses
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import pairs_of_paragraphs, run, synopses, words


def main(profile: str = "sample") -> None:
    texts, pairs = synopses(profile, 100), pairs_of_paragraphs(profile, 100)
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "one.txt").write_text(texts[0], encoding="utf-8")
        (folder / "many.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        (folder / "pairs.jsonl").write_text(
            "".join(json.dumps({"first": first, "second": second}) + "\n" for first, second in pairs)
        )
        (folder / "five.txt").write_text("\n\n".join(first for first, _ in pairs[:5]), encoding="utf-8")
        print(f"\none.txt has {words(texts[:1]):,} words, and many.jsonl {words(texts):,}")
        for command in (
            "tropeline --help",
            "tropeline init project",
            "tropeline detect one.txt",
            "tropeline detect many.jsonl --format json",
            "tropeline detect many.jsonl --format html --backend names",
            "tropeline order five.txt",
            "tropeline order --pairs pairs.jsonl",
            "tropeline characters one.txt",
            "tropeline characters many.jsonl --format json",
        ):
            print(f"{command:60}", run(folder, *command.split()), flush=True)
    run(Path.cwd(), "dvc", "status", "--quiet")  # fails unless there is nothing to do
    print(f"{'dvc repro, with nothing to do':60}", run(Path.cwd(), "dvc", "repro"))


if __name__ == "__main__":
    main(*sys.argv[1:])
