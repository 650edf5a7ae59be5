"""Finds each synopsis' characters and all their mentions."""

from stages.project import data, run, section
from stages.working import work
from tropeline.characters.backends import Coref
from tropeline.characters.job import FindCasts
from tropeline.characters.tables import write_casts
from tropeline.core.files import publishing
from tropeline.text.tables import count_stories, read_stories


def settings() -> Coref:
    return section("coref", Coref)


def main() -> None:
    corpus = data("clean_tropes")
    stories = (((film, story), story) for film, story in read_stories(corpus))
    casts = work("coref", FindCasts(settings()), stories, count_stories(corpus))
    with publishing(data("coref")) as out:
        write_casts(out, ((film, story, cast) for (film, story), cast in casts))


if __name__ == "__main__":
    run(main)
