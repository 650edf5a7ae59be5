"""The `names` back end: characters from names and their aliases alone, by rule. It follows no pronoun."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from spacy.lang.en.stop_words import STOP_WORDS

from tropeline.characters.aliases import Name, bearers
from tropeline.characters.cast import Cast
from tropeline.characters.given_names import GENDER_OF_NAME
from tropeline.characters.lexicon import PARTICLES, TITLES
from tropeline.characters.naming import cast_of
from tropeline.characters.words import Kind, Mention, Words
from tropeline.text.story import Story

BEFORE_THINGS = frozenset({"a", "an", "the", "in", "into", "near", "across", "throughout"})
CALENDAR = frozenset(
    """january february march july september october november december monday tuesday wednesday
    thursday friday saturday sunday christmas halloween thanksgiving""".split()
)


class NameResolver:
    def casts(self, stories: Iterable[Story]) -> Iterator[Cast]:
        for story in stories:
            words = Words.of(story)
            yield cast_of(story, words, _chains(words))


def _chains(words: Words) -> list[list[Mention]]:
    names = {mention: Name.of(words.core(mention)) for mention in _capitalised_runs(words)}
    people = bearers(names.values())
    chains: defaultdict[int, list[Mention]] = defaultdict(list)
    for mention, name in names.items():
        # A shared surname means whichever of its bearers was named last.
        chains[max(people[name], key=lambda person: chains[person][-1:])].append(mention)

    def is_person(chain: list[Mention]) -> bool:
        if any(names[mention].title or names[mention].gender for mention in chain):
            return True
        as_things = sum(
            first > 0 and words.texts[first - 1].lower() in BEFORE_THINGS for first, _, _ in chain
        )
        return 3 * as_things < len(chain)

    return [chain for chain in chains.values() if is_person(chain)]


def _capitalised_runs(words: Words) -> Iterator[Mention]:
    texts = words.texts
    uses = Counter(texts)
    opens = [
        at == 0 or words.sentences[at - 1] != words.sentences[at] or texts[at - 1] in '":('
        for at in range(len(texts))
    ]
    proven = {text for text, is_first in zip(texts, opens, strict=True) if not is_first}

    def is_proper(at: int) -> bool:
        text, plain = texts[at], texts[at].lower().rstrip(".")
        if not text[0].isupper() or plain in CALENDAR or (text.isupper() and not text.endswith(".")):
            return False
        if plain in STOP_WORDS:
            return plain in ("will", "may") and text in proven
        # Any word has a capital where it opens a sentence.
        is_known = plain in TITLES or plain in GENDER_OF_NAME
        return (
            text in proven or is_known or (uses[text] > 1 and plain not in uses and not plain.endswith("ly"))
        )

    first = 0
    while first < len(texts):
        last = first
        if is_proper(first):
            while last + 1 < len(texts) and not opens[last + 1]:
                step = 2 if texts[last + 1] in PARTICLES and last + 2 < len(texts) else 1
                if not is_proper(last + step):
                    break
                last += step
            yield Mention(first, last, Kind.NAME)
        first = last + 1
