"""From the network's likely spans to mentions that agree with each other and with the rest of the story."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tropeline.characters.aliases import Name
from tropeline.characters.given_names import GENDER_OF_NAME
from tropeline.characters.lexicon import PARTICLES, TITLES
from tropeline.characters.words import PRONOUNS, Kind, Mention, Words

ARTICLES = ("a", "an", "the")
# Shares of a word's uses that the network took for a name. It is one above the first, none below the second.
USUALLY, RARELY = 0.4, 0.25


def settle(words: Words, likeliest_first: Iterable[Mention]) -> list[Mention]:
    mentions = _without_clashes(words, (mention for mention in likeliest_first if _is_whole(words, mention)))
    if any(text[0].isupper() for text in words.texts):
        mentions = [_by_its_capitals(words, mention) for mention in mentions]
    names = [mention for mention in mentions if mention.kind == Kind.NAME]
    named = {at for name in names for at in range(name.first, _head(words, name) + 1)}
    uses, uses_as_name = Counter(words.texts), Counter(words.texts[at] for at in named)
    share = {text: count / uses[text] for text, count in uses_as_name.items() if _is_proper(text)}

    def is_slip(mention: Mention) -> bool:
        is_one_word = mention.kind == Kind.NAME and mention.first == mention.last
        text = words.texts[mention.first]
        is_common_word = (
            uses[text] == 1 and text.istitle() and uses[text.lower()] and text.lower() not in GENDER_OF_NAME
        )
        return is_one_word and bool(share.get(text, 1) < RARELY or is_common_word)

    missed = _missed_names(words, named, {text for text in share if share[text] >= USUALLY})
    return _without_clashes(words, [*(mention for mention in mentions if not is_slip(mention)), *missed])


def _is_whole(words: Words, mention: Mention) -> bool:
    """Not "him he", nor "Ann robs Bob", nor the title alone in "Mr. Roy"."""
    core = words.core(mention)
    if mention.kind == Kind.PRONOUN:
        return len(core) == 1
    if mention.kind == Kind.NAME:
        capitals = [at for at, text in enumerate(core) if text[0].isupper()]
        between = core[capitals[0] : capitals[-1]] if capitals else []
        following = "".join(words.texts[mention.last + 1 : mention.last + 2])
        is_cut_short = core[-1].rstrip(".").lower() in TITLES and _is_proper(following) and len(core) == 1
        if is_cut_short or core[-1] in ("'s", *PRONOUNS) or core[0] in ("Jr.", "Sr."):
            return False
        is_described = core[0].lower() in (*ARTICLES, "my", "poor", "old", "young", "little")
        return is_described or all(
            not text.islower() or text in (*PARTICLES, "the", "and") for text in between
        )
    return True


def _by_its_capitals(words: Words, mention: Mention) -> Mention:
    core = words.core(mention)
    if mention.kind == Kind.NAME and not any(text[0].isupper() for text in core):
        return mention._replace(kind=Kind.PHRASE)
    if (
        mention.kind == Kind.PHRASE
        and core[0].istitle()
        and core[0].lower() in GENDER_OF_NAME
        and len(core) == 1
    ):
        return mention._replace(kind=Kind.NAME)
    return mention


def _without_clashes(words: Words, mentions: Iterable[Mention]) -> list[Mention]:
    """Mentions may nest, but not cross or share a head. The earlier in the list wins."""
    kept: list[Mention] = []
    covering: dict[int, list[Mention]] = {}
    heads = set()
    for mention in mentions:
        first, last, _ = mention
        crosses = any(other.first < first and other.last < last for other in covering.get(first, ()))
        crosses |= any(other.first > first and other.last > last for other in covering.get(last, ()))
        head = _head(words, mention), "and" in words.core(mention)
        if not crosses and head not in heads:
            kept.append(mention)
            heads.add(head)
            for at in range(first, last + 1):
                covering.setdefault(at, []).append(mention)
    return kept


def _missed_names(words: Words, named: set[int], known: set[str]) -> Iterator[Mention]:
    """Other uses of known names, with a title or given name before them, but not "the Roy Hotel"."""
    texts: Sequence[str] = ["", *words.texts, ""]  # so that word `at` is texts[at + 1]
    for last, text in enumerate(words.texts):
        if text not in known or last in named or _is_proper(texts[last + 2]):
            continue
        first = last
        while texts[first][:1].isupper() and last - first < 3 and first - 1 not in named:
            opens_sentence = first == 1 or words.sentences[first - 2] != words.sentences[first - 1]
            is_name = texts[first] in known or Name.of(texts[first : first + 2]).title
            if not is_name and (opens_sentence or texts[first - 1] == '"' or first < last):
                break
            first -= 1
        if texts[first].lower() not in ARTICLES:
            yield Mention(first, last, Kind.NAME)


def _head(words: Words, mention: Mention) -> int:
    return mention.first + len(words.core(mention)) - 1


def _is_proper(text: str) -> bool:
    return text[:1].isupper() and text.lower().rstrip(".") not in TITLES and text not in ("The", "I")
