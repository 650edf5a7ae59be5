import gzip

import numpy as np
import pytest

from tropeline.core.errors import TropelineError
from tropeline.features.words import WordSettings, read_word_vectors, train_word_vectors
from tropeline.text.story import Span, Story
from tropeline.training.checkpoints import Checkpoint, resuming

TEXT = b"3 2\nAnn 1 2\nran 3 4\nann 5 6\n"
BINARY = b"2 2\nAnn " + np.float32([1, 2]).tobytes() + b"ran " + np.float32([3, 4]).tobytes()


def story(text):
    return Story(text, [Span(0, len(text))])


def test_training_learns_the_frequent_words_of_its_text_and_repeats_exactly():
    settings = WordSettings(None, max_words=10, dimensions=4, window=2, min_count=2, epochs=2)
    first, second = (train_word_vectors([story("Ann ran. Ann can't. Bob can't.")], settings, 1) for _ in "12")
    assert set(first.numbers) == {"ann", "can't"}
    np.testing.assert_array_equal(first.vectors, second.vectors)
    assert first.bag(story("ANN met Ann's dog.")) == {first.numbers["ann"]: 2}


def test_interrupted_training_goes_on_to_the_same_vectors(tmp_path, monkeypatch):
    settings = WordSettings(None, max_words=50, dimensions=4, window=2, min_count=1, epochs=3)
    stories = [story(" ".join(f"w{n * n % 41}" for n in range(3000)))]
    undisturbed, save, saved = train_word_vectors(stories, settings, 1), Checkpoint.save, []

    def save_and_stop(checkpoint, arrays, epoch):
        save(checkpoint, arrays, epoch)
        saved.append(epoch)
        if epoch == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoint, "save", save_and_stop)
    with pytest.raises(KeyboardInterrupt), resuming(tmp_path):
        train_word_vectors(stories, settings, 1)
    with resuming(tmp_path):
        np.testing.assert_array_equal(train_word_vectors(stories, settings, 1).vectors, undisturbed.vectors)
    assert saved == [1, 2, 3]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("words.txt", TEXT),
        ("words.vec", b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n")),
        ("words.bin", BINARY),
        ("words.bin.gz", gzip.compress(BINARY, mtime=0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_users_vectors_are_read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    words = read_word_vectors(tmp_path / name, max_words=10)
    assert words.numbers == {"ann": 0, "ran": 1}
    assert words.vectors.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize("content", [b"", b"ann 1 2\n", TEXT[:12], b"1 2\nann nan 1\n"])
def test_a_file_in_another_format_is_refused(tmp_path, content):
    (tmp_path / "words.txt").write_bytes(content)
    with pytest.raises(TropelineError, match=r"words\.txt"):
        read_word_vectors(tmp_path / "words.txt", max_words=10)
