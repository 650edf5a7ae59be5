"""Encodes every way in which two paragraphs of a pair or of a run could follow each other."""

from dataclasses import asdict, dataclass
from typing import Annotated

import pandas as pd

from stages.project import data, params, run, section
from stages.working import work
from tropeline.core.files import publishing, write_json
from tropeline.core.settings import Count, Limits, Settings
from tropeline.core.tables import read_table
from tropeline.features.jobs import EncodeJoins
from tropeline.features.pretrained import Pretrained
from tropeline.features.store import write_store


@dataclass(frozen=True)
class JoinEncoding(Settings):
    encoder: Pretrained
    max_tokens: Annotated[int, Limits(ge=5)]  # for both paragraphs and three special tokens
    training_pairs: Count  # that are encoded. Held-out pairs, and runs, all are


def settings() -> JoinEncoding:
    return section("join_features", JoinEncoding)


def main() -> None:
    chosen, pairs = settings(), read_table(data("pairs") / "pairs.parquet")
    pairs = pairs[pairs["in_order"]].sample(frac=1, random_state=params()["seed"])
    is_training, runs = pairs["split"] == "train", read_table(data("runs") / "runs.parquet")
    pairs = pd.concat([pairs[is_training][: chosen.training_pairs], pairs[~is_training]])
    passages = [(f"pair {row.pair}", [str(row.first), str(row.second)]) for row in pairs.itertuples()]
    passages += [
        (f"run {key}", list(texts)) for key, texts in zip(runs["run"], runs["paragraphs"], strict=True)
    ]
    job = EncodeJoins(chosen.encoder, chosen.max_tokens)
    with publishing(data("join_features")) as out:
        write_store(out, "joins", work("join_features", job, passages, len(passages)))
        write_json(
            out / "made_with.json", {"encoder": asdict(chosen.encoder), "max_tokens": chosen.max_tokens}
        )


if __name__ == "__main__":
    run(main)
