"""Trains Word2Vec on the training synopses, or reads the user's vectors, and counts each film's words."""

from stages.project import INPUTS, check_input, data, params, run, section
from tropeline.core.files import publishing
from tropeline.core.tables import read_table
from tropeline.features.bags import write_bags
from tropeline.features.words import WordSettings, read_word_vectors, train_word_vectors
from tropeline.text.tables import read_stories


def settings() -> WordSettings:
    chosen = section("word_features", WordSettings)
    check_input(chosen.file, "word_features.file", INPUTS / "word-vectors")
    return chosen


def main() -> None:
    chosen = settings()
    stories = read_stories(data("clean_tropes"))
    if chosen.file:
        words = read_word_vectors(chosen.file, chosen.max_words)
    else:
        training = read_table(data("clean_tropes") / "films.parquet").query("split == 'train'")["id"]
        words = train_word_vectors((stories[film] for film in training), chosen, params()["seed"])
    bags = {film: words.bag(story) for film, story in stories.items()}
    with publishing(data("word_features")) as out:
        write_bags(out, list(words.numbers), words.vectors, bags)


if __name__ == "__main__":
    run(main)
