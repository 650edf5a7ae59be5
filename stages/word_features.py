"""Trains Word2Vec on the training synopses, or reads the user's vectors, and counts each film's words."""

from stages.declared import checkpoint_folder
from stages.project import INPUTS, check_input, data, params, run, section
from tropeline.core.files import publishing
from tropeline.core.tables import stream_table
from tropeline.features.bags import write_bags
from tropeline.features.words import WordSettings, WordVectors, read_word_vectors, train_word_vectors
from tropeline.text.tables import read_stories
from tropeline.training.checkpoints import resuming


def settings() -> WordSettings:
    chosen = section("word_features", WordSettings)
    check_input(chosen.file, "word_features.file", INPUTS / "word-vectors")
    return chosen


def word_vectors(chosen: WordSettings) -> WordVectors:
    if chosen.file:
        return read_word_vectors(chosen.file, chosen.max_words)
    films = stream_table(data("clean_tropes") / "films.parquet", ["id", "split"])
    training = {film["id"] for film in films if film["split"] == "train"}
    stories = (story for film, story in read_stories(data("clean_tropes")) if film in training)
    return train_word_vectors(stories, chosen, params()["seed"])


def main() -> None:
    with resuming(checkpoint_folder("word_features")), publishing(data("word_features")) as out:
        words = word_vectors(settings())
        bags = ((film, words.bag(story)) for film, story in read_stories(data("clean_tropes")))
        write_bags(out, list(words.numbers), words.vectors, bags)


if __name__ == "__main__":
    run(main)
