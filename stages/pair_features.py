"""Encodes each pair of paragraphs, in each order, as one frozen vector."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from stages.project import data, run, section
from tropeline.core.files import publishing, write_json
from tropeline.core.settings import Limits, Settings
from tropeline.core.tables import SPLITS, read_table
from tropeline.features.encoder import Encoder, Pretrained
from tropeline.features.store import in_blocks, write_store


@dataclass(frozen=True)
class PairEncoding(Settings):
    encoder: Pretrained
    max_tokens: Annotated[int, Limits(ge=5)]  # for both paragraphs and three special tokens


def settings() -> PairEncoding:
    return section("pair_features", PairEncoding)


def main() -> None:
    chosen = settings()
    encoder = Encoder.from_pretrained(**vars(chosen.encoder))
    table = read_table(data("pairs") / "pairs.parquet")
    splits = {split: table[table["split"] == split] for split in SPLITS}
    pairs = [pair for rows in splits.values() for pair in zip(rows["first"], rows["second"], strict=True)]
    vectors = in_blocks(partial(encoder.encode_pairs, max_tokens=chosen.max_tokens), pairs, 1024)
    with publishing(data("pair_features")) as out:
        write_store(
            out, "pairs", {split: len(rows) for split, rows in splits.items()}, encoder.width, vectors
        )
        made_with = {
            "encoder": vars(chosen.encoder),
            "max_tokens": min(chosen.max_tokens, encoder.max_tokens),
        }
        write_json(out / "made_with.json", made_with)


if __name__ == "__main__":
    run(main)
