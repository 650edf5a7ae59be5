"""How many words a second the built-in resolver reads: `python benchmarks/coref.py [FOLDER]`.

FOLDER is an output of `clean_tropes`, such as data/cpu/clean_tropes; its first 100 stories are read.
The default is the model-written synopses in coref/, joined into stories of TiMoS's mean length.
Loading the model is not timed.
"""

import sys
import time
from pathlib import Path

from tropeline.characters.builtin.resolver import BuiltinResolver
from tropeline.characters.training.markup import read_marked
from tropeline.hardware import describe_hardware
from tropeline.text.sentences import split_sentences
from tropeline.text.story import Story
from tropeline.text.tables import read_stories


def model_written() -> list[Story]:
    texts = [work.story.text for work in read_marked(Path(__file__).parents[1] / "coref/synopses/train.txt")]
    joined = [" ".join((texts * 2)[start : start + 6]) for start in range(len(texts))]
    return [Story(text, split_sentences(text)) for text in joined]


def words_a_second(resolver: BuiltinResolver, stories: list[Story]) -> str:
    words, started = sum(len(story.text.split()) for story in stories), time.perf_counter()
    mentions = sum(len(character.mentions) for cast in resolver.casts(stories) for character in cast)
    speed = words / (time.perf_counter() - started)
    return f"{speed:,.0f} words a second ({words:,} words, {mentions:,} mentions)"


def main() -> None:
    stories = list(read_stories(Path(sys.argv[1])).values())[:100] if sys.argv[1:] else model_written()
    book = "\n\n".join(story.text for story in stories)
    resolver = BuiltinResolver.from_pretrained()
    print(describe_hardware())
    print(f"{len(stories)} stories: {words_a_second(resolver, stories)}")
    print(f"The same as one document: {words_a_second(resolver, [Story(book, split_sentences(book))])}")


if __name__ == "__main__":
    main()
