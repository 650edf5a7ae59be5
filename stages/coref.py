"""Finds each synopsis' characters and all their mentions."""

from stages.project import data, run, section
from tropeline.characters.backends import Coref, load_resolver
from tropeline.characters.tables import write_casts
from tropeline.core.files import publishing
from tropeline.core.progress import track
from tropeline.text.tables import read_stories


def settings() -> Coref:
    return section("coref", Coref)


def main() -> None:
    stories = read_stories(data("clean_tropes"))
    casts = track(load_resolver(settings()).casts(stories.values()), "Finding characters", len(stories))
    with publishing(data("coref")) as out:
        write_casts(out, dict(zip(stories, casts, strict=True)), stories)


if __name__ == "__main__":
    run(main)
