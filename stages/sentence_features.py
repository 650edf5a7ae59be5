"""Encodes every sentence of every synopsis."""

from stages.project import data, run, section
from tropeline.core.files import publishing
from tropeline.features.encoder import Encoder, Pretrained
from tropeline.features.store import in_blocks, write_store
from tropeline.text.tables import read_stories


def settings() -> Pretrained:
    return section("encoder", Pretrained)


def main() -> None:
    encoder = Encoder.from_pretrained(**vars(settings()))
    stories = read_stories(data("clean_tropes"))
    sentences = [story[span] for story in stories.values() for span in story.sentences]
    counts = {film: len(story.sentences) for film, story in stories.items()}
    with publishing(data("sentence_features")) as out:
        write_store(out, "sentences", counts, encoder.width, in_blocks(encoder.encode, sentences, 8192))


if __name__ == "__main__":
    run(main)
