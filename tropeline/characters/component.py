"""`nlp.add_pipe("tropeline_coref")` gives spaCy neuralcoref's attributes, such as `doc._.coref_clusters`.

A document holds only offsets, so it survives `to_bytes`, `DocBin` and `n_process`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from tropeline.characters.backends import Backend, Coref, Resolver, load_resolver
from tropeline.characters.finding import find_characters
from tropeline.characters.words import is_possessive

KEY = "tropeline_coref"


@dataclass(frozen=True)
class Cluster:
    i: int
    name: str
    main: Span  # the mention that names the character best
    mentions: list[Span]

    def __iter__(self) -> Iterator[Span]:
        return iter(self.mentions)

    def __getitem__(self, index: int) -> Span:
        return self.mentions[index]

    def __len__(self) -> int:
        return len(self.mentions)

    def __repr__(self) -> str:
        return f"{self.main}: {self.mentions}"


@dataclass(frozen=True)
class CorefComponent:
    resolver: Resolver

    def __call__(self, doc: Doc) -> Doc:
        (found,) = find_characters([doc.text], self.resolver)
        doc.user_data[KEY] = []
        for character in found.cast:
            spans = (doc.char_span(*span, alignment_mode="expand") for span in character.mentions)
            doc.user_data[KEY].append((character.name, [(span.start, span.end) for span in spans if span]))
        return doc


@Language.factory(KEY, default_config={"backend": "builtin", "python": None})
def make_component(nlp: Language, name: str, backend: Backend, python: str | None) -> CorefComponent:
    return CorefComponent(load_resolver(Coref(backend, python)))


def _clusters(doc: Doc, wanted: Callable[[int, int], bool] = lambda start, end: True) -> list[Cluster]:
    """The clusters that have a mention whose token offsets are `wanted`."""
    clusters = []
    for number, (name, offsets) in enumerate(doc.user_data.get(KEY, [])):
        if any(wanted(start, end) for start, end in offsets):
            mentions = [doc[start:end] for start, end in offsets]
            main = min(mentions, key=lambda mention: (mention.text != name, name not in mention.text))
            clusters.append(Cluster(number, name, main, mentions))
    return clusters


def _cluster_of(span: Span) -> Cluster | None:
    return next(iter(_clusters(span.doc, lambda start, end: (start, end) == (span.start, span.end))), None)


def _clusters_over(token: Token) -> list[Cluster]:
    return _clusters(token.doc, lambda start, end: start <= token.i < end)


def _resolved(doc: Doc) -> str:
    """The text with each mention replaced by its character's name. Of nested mentions, the outer one is."""
    replaced = [
        (mention, cluster) for cluster in _clusters(doc) for mention in cluster if mention != cluster.main
    ]
    text, parts, done = doc.text, [], 0
    for mention, cluster in sorted(replaced, key=lambda pair: (pair[0].start, -pair[0].end)):
        if mention.start_char >= done:
            parts += [text[done : mention.start_char], cluster.name, "'s" * _is_possessive(mention)]
            done = mention.end_char
    return "".join(parts) + text[done:]


def _is_possessive(mention: Span) -> bool:
    word, following = mention.text.lower(), mention.doc[mention.end : mention.end + 1].text.lower()
    return is_possessive(word, following)


Doc.set_extension("coref_clusters", getter=_clusters, force=True)
Doc.set_extension("has_coref", getter=lambda doc: bool(doc.user_data.get(KEY)), force=True)
Doc.set_extension("coref_resolved", getter=_resolved, force=True)
Span.set_extension("coref_cluster", getter=_cluster_of, force=True)
Span.set_extension("is_coref", getter=lambda span: _cluster_of(span) is not None, force=True)
Token.set_extension("coref_clusters", getter=_clusters_over, force=True)
Token.set_extension("in_coref", getter=lambda token: bool(_clusters_over(token)), force=True)
