"""Users' own data in place of the crawls: tagged texts for tropes, and a folder of stories for order."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tropeline.core.errors import TropelineError
from tropeline.core.progress import console, some_of, track
from tropeline.core.settings import Count
from tropeline.core.tables import SPLITS
from tropeline.sources.documents import TEXT_COLUMNS, Unread, open_table, read_texts, story_files
from tropeline.sources.films import Corpus, Film, Trope
from tropeline.sources.formats import read_text
from tropeline.sources.gutenberg.wrapping import is_wrapped
from tropeline.sources.manifest import Manifest
from tropeline.sources.tagged import plain, read_tagged
from tropeline.sources.tvtropes.corpus import CorpusSettings, split_films
from tropeline.text.checks import checked_story
from tropeline.text.layout import split_paragraphs


@dataclass(frozen=True)
class TableSettings(CorpusSettings):
    text_column: str | None = None
    tags_column: str | None = None
    id_column: str | None = None
    min_examples: Count = 5  # training texts that a tag needs


def own_corpus(path: Path, settings: TableSettings, seed: int, manifest: Manifest) -> Corpus:
    """Every tag that enough training texts have is in the task, unless it is excluded."""
    rows = []
    for row in read_tagged(path, settings.text_column, settings.tags_column, settings.id_column):
        try:
            rows.append(row._replace(text=checked_story(row.text)))
            manifest.add("film", row.id, None)
        except TropelineError as error:
            manifest.add("film", row.id, None, "unreadable", str(error))
            console.print(f"{path}, id {row.id} is left out: {error}")
    drawn = split_films([row.id for row in rows], settings, seed)
    films = [Film(row.id, row.id, row.split or drawn[row.id], row.text, row.tags) for row in rows]

    uses = Counter(tag for film in films if film.split == "train" for tag in film.tropes)
    tags = sorted({tag for film in films for tag in film.tropes}, key=lambda tag: (-uses[tag], plain(tag)))
    tags = [tag for tag in tags if plain(tag) not in map(plain, settings.exclude)]
    if rare := [tag for tag in tags if uses[tag] < settings.min_examples]:
        for tag in rare:
            manifest.add("trope", tag, None, "too-rare", f"in {uses[tag]} training texts")
        console.print(
            f"Too rare to learn, in under {settings.min_examples} training texts (`min_examples`): "
            + some_of([f"{tag} ({uses[tag]})" for tag in rare])
        )
    if len(rare) == len(tags):
        raise TropelineError(f"No tag of {path} is in {settings.min_examples} training texts. Add rows.")
    categories = {plain(name): category for category, names in settings.categories.items() for name in names}
    tropes = [Trope(tag, categories.get(plain(tag), "Tags"), "") for tag in tags[: len(tags) - len(rare)]]
    return Corpus(sorted(films, key=lambda film: (SPLITS.index(film.split), film.id)), tropes)


def own_books(folder: Path, manifest: Manifest) -> Iterator[dict[str, Any]]:
    """Rows of the books table. A story's author is its subfolder, its row's `author`, or else its own."""
    authors: dict[str, int] = {}
    stories = ((file, *story) for file in track(story_files(folder), "Stories") for story in _stories(file))
    for book, (file, title, text, writer) in enumerate(stories, start=1):
        subfolders = file.relative_to(folder).parts[:-1]
        author = writer or (subfolders[0] if subfolders else f"{file.stem} {book}")
        number = authors.setdefault(author.casefold(), len(authors) + 1)  # keeps like names apart
        manifest.add("book", str(book), None, detail=title)
        credit = " ".join(re.findall(r"\w+", f"{author} {number}"))
        unknown = dict.fromkeys(("language", "subjects", "shelves"), "")
        yield {
            "book": book,
            "title": title,
            "authors": credit,
            "content": text.encode(errors="ignore"),
            **unknown,
        }


def _stories(file: Path) -> Iterator[tuple[str, str, str]]:
    """Each one's title, text and author, if it names one."""
    if not (sheet := open_table(file)):
        text = read_text(file)
        yield str(file), text if is_wrapped(text) else "\n\n".join(split_paragraphs(text)), ""
        return
    columns = [TEXT_COLUMNS] + [("author",)] * (sheet.column(["author"]) is not None)
    for row in read_texts(sheet, columns, None):
        if isinstance(row, Unread):
            raise TropelineError(row.message)
        yield row[0], "\n\n".join(split_paragraphs(row[1])), "".join(row[2:]).strip()
