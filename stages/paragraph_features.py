"""Encodes every paragraph of every synopsis."""

from stages.project import data, run, section
from stages.working import work
from tropeline.core.files import publishing
from tropeline.features.jobs import EncodeTexts
from tropeline.features.pretrained import Pretrained
from tropeline.features.store import write_store
from tropeline.text.paragraphs import paragraphs
from tropeline.text.tables import count_stories, read_stories


def main() -> None:
    corpus, job = data("clean_tropes"), EncodeTexts(section("encoder", Pretrained))
    texts = ((film, [story[span] for span in paragraphs(story)]) for film, story in read_stories(corpus))
    with publishing(data("paragraph_features")) as out:
        write_store(out, "paragraphs", work("paragraph_features", job, texts, count_stories(corpus)))


if __name__ == "__main__":
    run(main)
