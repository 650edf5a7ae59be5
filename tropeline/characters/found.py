"""A text's characters, with offsets into the text as it was given."""

from dataclasses import dataclass, field

from tropeline.characters.cast import Cast
from tropeline.characters.graph import Edges
from tropeline.text.story import Span, Story


@dataclass(frozen=True)
class Found:
    text: str = field(repr=False)
    cast: Cast
    sentences: list[Span] = field(repr=False)
    edges: Edges
    story: Story = field(repr=False)  # the clean text, with the same sentences

    def present(self) -> list[list[int]]:
        """The characters in each sentence, by their places in the cast."""
        numbers: list[set[int]] = [set() for _ in self.sentences]
        for pair, sentences in self.edges.items():
            for sentence in sentences:
                numbers[sentence].update(pair)
        return list(map(sorted, numbers))
