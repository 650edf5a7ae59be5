"""From synopses to a labelled corpus, as in section 3.2 of the trope paper."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass

from tropeline.core.errors import TropelineError
from tropeline.core.progress import track
from tropeline.core.settings import Share
from tropeline.core.tables import SPLITS, Split
from tropeline.sources.films import Corpus, Film
from tropeline.sources.manifest import OK, Manifest
from tropeline.sources.mpst import Synopsis
from tropeline.sources.tvtropes.matching import Matcher, settle_shared_pages
from tropeline.sources.tvtropes.names import WIKI
from tropeline.sources.tvtropes.selection import Selection, select_tropes
from tropeline.sources.tvtropes.site import Site
from tropeline.sources.web.client import Client


@dataclass(frozen=True)
class CorpusSettings(Selection):
    max_unmatched: Share = 0.7  # the paper found pages for under half of MPST's films
    validation_share: Share = 0.13
    test_share: Share = 0.15

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.validation_share and self.test_share):
            raise ValueError("validation_share and test_share must be above 0")
        if self.validation_share + self.test_share >= 1:
            raise ValueError("validation_share and test_share leave nothing to train on")


def build_corpus(
    client: Client, synopses: list[Synopsis], settings: CorpusSettings, seed: int, manifest: Manifest
) -> Corpus:
    site = Site(client, manifest)
    matcher = Matcher(site)
    matches = settle_shared_pages([matcher.match(synopsis) for synopsis in track(synopses, "Film pages")])
    for match in matches:
        url = WIKI + match.page.name if match.page else None
        detail = ": ".join(filter(None, (match.synopsis.title, match.detail)))
        manifest.add("film", match.synopsis.id, url, match.outcome, detail)
    manifest.check("page", client.settings.max_missing)

    matched = {
        match.page.name.removeprefix("Film/"): (match.synopsis, match.page.tropes)
        for match in matches
        if match.page and match.outcome == OK
    }
    unmatched = len(synopses) - len(matched)
    if not matched or unmatched / len(synopses) > settings.max_unmatched:
        raise TropelineError(
            f"{unmatched:,} of {len(synopses):,} titles have no page that is surely theirs, and "
            f"max_unmatched allows {settings.max_unmatched:.0%} ({manifest.summary('film')}). "
            "Give their year or page in columns of those names, or raise max_unmatched."
        )
    links = {id: tropes for id, (_, tropes) in matched.items()}
    tropes, labels = select_tropes(site, links, settings, manifest)
    manifest.check("trope", client.settings.max_missing)

    splits = split_films(matched, settings, seed)
    films = [Film(id, film.title, splits[id], film.text, labels[id]) for id, (film, _) in matched.items()]
    return Corpus(sorted(films, key=lambda film: (SPLITS.index(film.split), film.id)), tropes)


def split_films(ids: Collection[str], settings: CorpusSettings, seed: int) -> dict[str, Split]:
    """Shuffled by a hash, so the rows' order means nothing and a new film moves hardly any other."""
    shuffled = sorted(ids, key=lambda id: hashlib.sha256(f"{seed} {id}".encode()).digest())
    test = round(len(ids) * settings.test_share)
    held_out = test + round(len(ids) * settings.validation_share)
    return {
        id: "test" if place < test else "validation" if place < held_out else "train"
        for place, id in enumerate(shuffled)
    }
