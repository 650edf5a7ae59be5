"""Chooses the task's tropes: the most frequent, once aliases are merged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from tropeline.core.errors import TropelineError
from tropeline.core.progress import console, track
from tropeline.core.settings import Count, Settings
from tropeline.sources.films import Trope
from tropeline.sources.manifest import Manifest
from tropeline.sources.tvtropes.names import WIKI, key, spaced
from tropeline.sources.tvtropes.pages import Page
from tropeline.sources.tvtropes.site import Site
from tropeline.sources.web.failures import UnavailableError

NO_CATEGORY = "Uncategorised"


@dataclass(frozen=True)
class Selection(Settings):
    """A trope may be named by its title, its page or an alias: `Chekhov's Gun` or `ChekhovsGun`."""

    top: Count = 95
    include: tuple[str, ...] = ()  # on top of those
    exclude: tuple[str, ...] = ()
    categories: dict[str, tuple[str, ...]] = field(default_factory=dict)
    look_up: Count = 2000  # so many of the most frequent names are fetched, which shows their aliases

    def __post_init__(self) -> None:
        excluded = set(map(key, self.exclude))
        if both := [name for name in self.include if key(name) in excluded]:
            raise ValueError(f"include and exclude both name {', '.join(both)}")
        if self.look_up < self.top + len(self.exclude):
            raise ValueError(f"look_up must cover top and exclude, {self.top + len(self.exclude)} names")


@dataclass
class _Entry:
    """One trope, under all its names."""

    page_name: str
    title: str
    found: Page | UnavailableError | None  # None where it was not looked up
    keys: set[str] = field(default_factory=set)
    films: set[str] = field(default_factory=set)

    def is_among(self, names: Iterable[str]) -> bool:
        return not self.keys.isdisjoint(map(key, names))

    @property
    def is_trope(self) -> bool:
        return not isinstance(self.found, Page) or self.found.kind == "main"


def select_tropes(
    site: Site, links: Mapping[str, list[str]], selection: Selection, manifest: Manifest
) -> tuple[list[Trope], dict[str, list[str]]]:
    """The task's tropes and all of each film's labels, from the page names that each film `links`."""
    entries = _merge_aliases(site, links, selection)
    if unknown := _unknown(selection.include, entries):
        raise TropelineError(f"No matched film has the included trope {unknown}. Check its spelling.")
    if unknown := _unknown(selection.exclude, entries):
        console.print(f"No matched film has the excluded trope {unknown}.")

    looked_up = [entry for entry in entries if entry.found is not None]
    wanted = [entry for entry in looked_up if entry.is_trope and not entry.is_among(selection.exclude)]
    top = selection.top
    chosen = wanted[:top] + [entry for entry in wanted[top:] if entry.is_among(selection.include)]
    if not chosen:
        raise TropelineError(f"All {len(looked_up):,} tropes that were looked up are excluded, or no tropes.")
    _record(looked_up, {entry.page_name for entry in chosen}, manifest)

    labels: dict[str, set[str]] = {film: set() for film in links}
    for entry in entries:
        for film in entry.films if entry.is_trope else ():
            labels[film].add(entry.title)
    tropes = [_describe(entry, selection) for entry in chosen]
    return tropes, {film: sorted(names) for film, names in labels.items()}


def _merge_aliases(site: Site, links: Mapping[str, list[str]], selection: Selection) -> list[_Entry]:
    """Most frequent first. Names are aliases when they differ only in case, or lead to one page."""
    films: dict[str, set[str]] = defaultdict(set)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for film, names in sorted(links.items()):
        for name in names:
            films[key(name)].add(film)
            spellings[key(name)][name] += 1
    usual = {word: min(counts, key=lambda name: (-counts[name], name)) for word, counts in spellings.items()}
    ranked = sorted(films, key=lambda word: (-len(films[word]), word))
    included = [word for word in map(key, selection.include) if word in films]

    found: dict[str, Page | UnavailableError] = {}
    for word in track(dict.fromkeys(ranked[: selection.look_up] + included), "Trope pages"):
        try:
            found[word] = site.page(f"Main/{usual[word]}")
        except UnavailableError as error:
            found[word] = error

    entries: dict[str, _Entry] = {}
    for word in sorted(ranked, key=lambda word: not isinstance(found.get(word), Page)):
        page = found.get(word)
        name, title = (page.name, page.title) if isinstance(page, Page) else (f"Main/{usual[word]}", "")
        own_word = name.partition("/")[2]
        entry = entries.setdefault(name.casefold(), _Entry(name, title or spaced(own_word), page))
        entry.keys |= {word, key(own_word), key(entry.title)}
        entry.films |= films[word]
    return sorted(entries.values(), key=lambda entry: (-len(entry.films), entry.page_name))


def _unknown(names: Iterable[str], entries: list[_Entry]) -> str:
    known = {word for entry in entries if entry.is_trope for word in entry.keys}
    return ", ".join(name for name in names if key(name) not in known)


def _record(entries: list[_Entry], chosen: set[str], manifest: Manifest) -> None:
    for entry in entries:
        item, detail = ("trope", entry.title, WIKI + entry.page_name), f"in {len(entry.films):,} films"
        if entry.page_name not in chosen:
            if isinstance(entry.found, UnavailableError):
                detail += f"; {entry.found.reason}"
            manifest.add(*item, "not-selected" if entry.is_trope else "not-a-trope", detail)
        elif isinstance(entry.found, UnavailableError):
            manifest.lose(*item, entry.found)
        else:
            manifest.add(*item, detail=detail)


def _describe(entry: _Entry, selection: Selection) -> Trope:
    categories = (category for category, names in selection.categories.items() if entry.is_among(names))
    definition = entry.found.lead if isinstance(entry.found, Page) else ""
    return Trope(entry.title, next(categories, NO_CATEGORY), definition)
