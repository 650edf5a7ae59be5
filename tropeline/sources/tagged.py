"""A user's own corpus: a table of texts and their tags, of any tag set."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tropeline.core.errors import TropelineError
from tropeline.core.tables import Split
from tropeline.sources.documents import TEXT_COLUMNS, column_of_ids, required_column
from tropeline.sources.sheets import read_sheet

TAG_COLUMNS = ("tags", "tropes", "labels", "genres", "keywords", "categories", "tag", "label", "genre")
SPLIT_NAMES: dict[str, Split] = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("validation", "valid", "val", "dev"), "validation"),
    **dict.fromkeys(("test", "testing"), "test"),
}
SEPARATORS = re.compile(r"[;|\r\n]")
WRITTEN_LIST = re.compile(r"""\[\s*(?:(["']).*\1\s*)?\]""", re.DOTALL)  # as pandas saves one in a CSV file
QUOTED = re.compile(r"""(["'])((?:\\.|(?!\1).)*)\1""")


class Tagged(NamedTuple):
    id: str
    text: str
    tags: list[str]
    split: Split | None


def read_tagged(
    path: Path, text_column: str | None = None, tags_column: str | None = None, id_column: str | None = None
) -> list[Tagged]:
    text_names = [text_column] if text_column else TEXT_COLUMNS
    sheet = read_sheet(path, text_names, advice="Name the column of text in `text_column`.")
    places = (
        column_of_ids(sheet, id_column),
        sheet.column(text_names),
        required_column(sheet, [tags_column] if tags_column else TAG_COLUMNS),
        sheet.column(["split"]),
    )
    rows, cells, ids = [], [], set[str]()
    for number, row in enumerate(sheet.rows(), start=1):
        id, text, tags, split = (
            "" if at is None or row.cells[at] is None else row.cells[at] for at in places
        )
        if places[3] is not None and (split := str(split).strip().lower()) not in SPLIT_NAMES:
            raise TropelineError(
                f"{path}, {row.place}: the split is {split!r}. Write train, validation or test."
            )
        id = str(id).strip() or str(number)
        while id in ids:  # as a remake has its film's title
            id = f"{id} ({number})"
        ids.add(id)
        rows.append(Tagged(id, str(text), [], SPLIT_NAMES.get(split)))
        cells.append(tags)
    if not rows:
        raise TropelineError(f"{path} has a header and no rows.")
    return [
        row._replace(tags=tags) for row, tags in zip(rows, _one_spelling(_split_tags(cells)), strict=True)
    ]


def _split_tags(cells: Sequence[Any]) -> list[list[str]]:
    """Commas part tags too, unless more cells use another sign: then only where each part is a tag."""
    lists = [[tag for tag in _listed(cell) if tag.strip()] for cell in cells]
    lone = [tags[0] for cell, tags in zip(cells, lists, strict=True) if len(tags) == 1 and not _is_list(cell)]
    by_comma = sum("," in tag for tag in lone) > sum(len(tags) > 1 for tags in lists)
    known = {plain(tag) for tags in lists for tag in tags}

    def parts(tag: str) -> list[str]:
        return tag.split(",") if by_comma or known >= set(map(plain, tag.split(","))) else [tag]

    return [[part for tag in tags for part in parts(tag)] for tags in lists]


def _is_list(cell: Any) -> bool:
    return isinstance(cell, list) or bool(WRITTEN_LIST.fullmatch(str(cell).strip()))


def _listed(cell: Any) -> list[str]:
    if isinstance(cell, list):
        return [str(tag) for tag in cell if tag is not None]
    if _is_list(text := str(cell)):
        return [re.sub(r"\\(?=[\"'])", "", tag) for _, tag in QUOTED.findall(text)]
    return SEPARATORS.split(text)


def _one_spelling(rows: Sequence[Iterable[str]]) -> list[list[str]]:
    """Each tag as it is typed most often."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tag in (tag for tags in rows for tag in tags):
        spellings[plain(tag)][" ".join(tag.split())] += 1
    usual = {key: min(counts, key=lambda name: (-counts[name], name)) for key, counts in spellings.items()}
    return [sorted({usual[plain(tag)] for tag in tags} - {""}) for tags in rows]


def plain(tag: str) -> str:
    return " ".join(tag.replace("’", "'").casefold().split())
