"""What became of every item that a crawl set out to get."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple, get_args

import pyarrow as pa

from tropeline.core.errors import TropelineError
from tropeline.core.tables import write_table
from tropeline.sources.web.failures import Outcome, UnavailableError

OK = "ok"
LOSSES: tuple[Outcome, ...] = get_args(Outcome)
MANIFEST = pa.schema([(name, pa.string()) for name in ("kind", "id", "url", "outcome", "detail")])


class Entry(NamedTuple):
    kind: str  # "book", "film", ...
    id: str
    url: str | None
    outcome: str  # OK, one of LOSSES, or a source's own word for an item that it leaves out on purpose
    detail: str


class Manifest:
    def __init__(self) -> None:
        self.entries: list[Entry] = []

    def add(self, kind: str, id: str, url: str | None, outcome: str = OK, detail: str = "") -> None:
        self.entries.append(Entry(kind, id, url, outcome, detail))

    def lose(self, kind: str, id: str, url: str | None, error: UnavailableError) -> None:
        self.add(kind, id, url, error.outcome, error.reason)

    def summary(self, kind: str) -> str:
        counts = Counter(entry.outcome for entry in self.entries if entry.kind == kind)
        return f"{kind}s: " + ", ".join(f"{count:,} {outcome}" for outcome, count in counts.most_common())

    def check(self, kind: str, max_missing: float) -> None:
        """Fails when too many items of a kind were lost. Those left out on purpose do not count."""
        wanted = [entry for entry in self.entries if entry.kind == kind and entry.outcome in (OK, *LOSSES)]
        lost = [entry for entry in wanted if entry.outcome != OK]
        if lost and (share := len(lost) / len(wanted)) > max_missing:
            examples = "; ".join(f"{entry.url or entry.id} ({entry.detail})" for entry in lost[:3])
            raise TropelineError(
                f"{len(lost):,} of {len(wanted):,} {kind}s are missing ({share:.1%}), and crawl.max_missing "
                f"allows {max_missing:.1%}. Among them: {examples}. Check the network or TROPELINE_MIRROR "
                "and run again, which keeps what was fetched, or raise crawl.max_missing."
            )

    def write(self, path: Path) -> None:
        write_table(path, (entry._asdict() for entry in self.entries), MANIFEST)
