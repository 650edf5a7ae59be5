"""Trains the built-in resolver on a fold's training works, and picks its epoch on the development works."""

from pathlib import Path

from stages.declared import checkpoint_folder
from stages.project import checked, params
from tropeline.characters.training.markup import read_marked
from tropeline.characters.training.train import Corpus, Recipe, train
from tropeline.core.files import publishing, write_json
from tropeline.hardware import describe_hardware
from tropeline.sources.litbank import read_split
from tropeline.training.checkpoints import resuming


def main() -> None:
    recipe = checked(Recipe, params()["train"], "train")
    novels, dev = (read_split(Path("data/litbank"), params()["fold"], split) for split in ("train", "dev"))
    corpus = Corpus(novels, read_marked(Path("synopses/train.txt")), dev)
    with resuming(checkpoint_folder("train", describe_hardware())), publishing(Path("data/model")) as out:
        network, history = train(recipe, corpus, params()["seed"])
        network.save_pretrained(out)
        write_json(out / "history.json", [epoch._asdict() for epoch in history])


if __name__ == "__main__":
    main()
