"""Encodes each pair of paragraphs, in each order, as one frozen vector."""

from dataclasses import asdict, dataclass
from typing import Annotated

from stages.project import data, run, section
from stages.working import work
from tropeline.core.files import publishing, write_json
from tropeline.core.settings import Limits, Settings
from tropeline.core.tables import SPLITS, count_rows, stream_table
from tropeline.features.jobs import EncodePairs
from tropeline.features.pretrained import Pretrained
from tropeline.features.store import write_store


@dataclass(frozen=True)
class PairEncoding(Settings):
    encoder: Pretrained
    max_tokens: Annotated[int, Limits(ge=5)]  # for both paragraphs and three special tokens


def settings() -> PairEncoding:
    return section("pair_features", PairEncoding)


def main() -> None:
    chosen, table = settings(), data("pairs") / "pairs.parquet"
    pairs = (
        (split, (row["first"], row["second"]))
        for split in SPLITS
        for row in stream_table(table, ["split", "first", "second"])
        if row["split"] == split
    )
    job = EncodePairs(chosen.encoder, chosen.max_tokens)
    with publishing(data("pair_features")) as out:
        write_store(out, "pairs", work("pair_features", job, pairs, count_rows(table)))
        write_json(out / "made_with.json", asdict(chosen))


if __name__ == "__main__":
    run(main)
