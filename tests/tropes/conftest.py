import numpy as np
import pytest

from tropeline.core.files import write_json
from tropeline.features.bags import write_bags
from tropeline.features.store import write_store
from tropeline.text.story import Span, Story
from tropeline.text.tables import write_stories
from tropeline.tropes.dataset import Features, Films


@pytest.fixture(scope="session")
def splits(tmp_path_factory):
    """Films for training and for validation.

    Trope A shows in a word, B in a sentence and a paragraph, and C in an edge. The texts tell A and B.
    The features also have a film "bare", with one sentence and no known word or character.
    """
    folder, rng = tmp_path_factory.mktemp("features"), np.random.default_rng(0)
    labels = rng.random((120, 3)) < 0.4
    texts, bags = {"bare": "Run"}, {"bare": {}}
    blocks = {name: {"bare": np.ones((1, 8))} for name in ("sentences", "paragraphs")}
    blocks |= {name: {"bare": np.ones((0, 8))} for name in ("nodes", "edges")}
    blocks["ends"] = {"bare": np.ones((0, 2), int)}
    for film, (word, sentence, edge) in zip(map(str, range(120)), labels, strict=True):
        texts[film] = f"Ann {'dies' if word else 'lives'} and {'sings' if sentence else 'sleeps'}"
        bags[film] = {int(n): 1 for n in rng.integers(1, 20, 4)} | ({0: 2} if word else {})
        for name, rows in {"sentences": rng.integers(2, 6), "nodes": rng.integers(3, 6), "edges": 3}.items():
            blocks[name][film] = rng.normal(size=(rows, 8))
        blocks["sentences"][film][-1, 0] += 10 * sentence
        blocks["paragraphs"][film] = blocks["sentences"][film][1:]
        blocks["edges"][film][0, 0] += 10 * edge
        blocks["ends"][film] = np.array([(0, 1), (1, 1), (1, 2)])
    write_stories(folder, ((film, Story(text, [Span(0, len(text))])) for film, text in texts.items()))
    write_bags(folder, list("abcdefghijklmnopqrst"), rng.normal(size=(20, 6)), bags.items())
    for name, rows in blocks.items():
        write_store(folder, name, rows.items())
    write_json(folder / "made_with.json", {})
    features = Features.read(folder, folder, folder, folder)
    return [
        Films([str(n) for n in rows], ["A", "B", "C"], labels[rows], features, folder)
        for rows in (range(90), range(90, 120))
    ]
