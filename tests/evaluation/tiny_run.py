"""The outputs of a made-up run, small enough for its figures to be worked out on paper.

Each split has the films 0 to 23. Film n has a trope if n is a multiple of that trope's number.
"""

import numpy as np
import pandas as pd

from tropeline.core.files import write_json
from tropeline.core.tables import HELD_OUT, SPLITS

MARKUP = '</script><img src=x onerror=alert(1)> & "Wolf\'s"'  # as a trope, a title, a name and a word
TROPES = {"Big Bad": 2, MARKUP: 4, "Red Herring": 3, "The Reveal": 6}
FILMS = 24
TRUTH = np.arange(FILMS)[:, None] % list(TROPES.values()) == 0
SYNOPSIS = "Ann's <b>secret</b> is out.\nBob runs."

PERFECT = 0.1 + 0.8 * TRUTH
# Right on the first two tropes. It finds Red Herring in every film, and The Reveal in none.
HALF_RIGHT = np.column_stack([PERFECT[:, :2], np.full(FILMS, 0.9), np.full(FILMS, 0.1)])


def save(path, table):
    path.parent.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(table).to_parquet(path)


def write_corpus(folder, synopsis=SYNOPSIS):
    films = [
        {"id": f"{split}{n}", "title": f"{MARKUP} {n}", "split": split, "tropes": np.array([*TROPES])[has]}
        for split in SPLITS
        for n, has in enumerate(TRUTH)
    ]
    save(folder / "films.parquet", films)
    stories = [{"id": film["id"], "text": synopsis, "sentence_starts": [0, 28]} for film in films]
    save(folder / "stories.parquet", stories)
    categories = ["Trait", "Trait", "Plot", "Plot"]
    save(folder / "tropes.parquet", {"name": [*TROPES], "category": categories, "definition": MARKUP})
    return folder


def write_trope_model(folder, *seeds):
    """Each seed is the scores of a split's films."""

    def rows(seed):
        return [
            {"film": f"{split}{n}", "split": split, "labels": TRUTH[n], "scores": scores, "seed": seed}
            for split in HELD_OUT
            for n, scores in enumerate(seeds[seed])
        ]

    _write_model(folder, rows(0), {}, tropes=[*TROPES])
    if others := [row for seed in range(1, len(seeds)) for row in rows(seed)]:
        save(folder / "other_seeds.parquet", others)
    return folder


def write_order_model(folder, right, **settings):
    """Each of ten authors has ten pairs, of which the model gets `right` right."""
    rows = [
        {"pair": n, "author": f"a{n // 10}", "split": split, "in_order": n % 10 < right, "probability": 0.9}
        for split in HELD_OUT
        for n in range(100)
    ]
    _write_model(folder, rows, settings)


def _write_model(folder, scores, settings, **config):
    run = {"settings": settings, "seed": 0, "sizes": {"train": FILMS}, "hardware": "a CPU", "parameters": 5}
    write_json(folder / "config.json", {"run": run, **config})
    save(folder / "scores.parquet", scores)
    save(folder / "history.parquet", {"epoch": [1]})


def write_attention(folder):
    streams = [(trope, *mix) for trope in TROPES for mix in [("word", 0.75), ("relation", 0.25)]]
    save(folder / "streams.parquet", pd.DataFrame(streams, columns=["trope", "stream", "share"]))
    words = {"trope": "Big Bad", "word": [MARKUP, "villain", "the"], "attention": [2.0, 8.0, 0.0]}
    save(folder / "attended_words.parquet", words)
    # Film 0 has three characters, film 2 has one, and film 6 none.
    nodes = {
        "film": ["test0", "test0", "test2", "test6"],
        "trope": ["Big Bad", MARKUP, "Big Bad", "The Reveal"],
    }
    save(folder / "attended_nodes.parquet", nodes | {"attention": [[0.1, 0.6, 0.2], [0.3] * 3, [0.5], []]})


def write_run(root):
    data, models = root / "data" / "tiny", root / "models" / "tiny"
    write_corpus(data / "clean_tropes")
    cast = {"film": ["test0"] * 3 + ["test2"], "character": [0, 1, 2, 0], "mentions": [9, 3, 1, 2]}
    save(data / "coref" / "characters.parquet", cast | {"name": ["Ann", MARKUP, "Cy", "Di"]})
    edges = {"film": "test0", "source": [0, 0], "target": [0, 1], "sentences": [[2], [0, 1]]}
    save(data / "graph" / "edges.parquet", edges)
    paragraphs = ['Mr. Roy ran. "Stop!" Ann cried.', "Rain fell."]
    save(data / "pairs" / "pairs.parquet", {"split": ["train"] * 4 + ["test"] * 2, "first": paragraphs * 3})
    for stage in ("clean_tropes", "graph", "pairs"):
        write_json(data / stage / "report.json", {"stage": stage})

    write_attention(write_trope_model(models / "tropes" / "mulcom", PERFECT, PERFECT, PERFECT))
    write_trope_model(models / "tropes" / "bert_finetuned", HALF_RIGHT)
    write_trope_model(models / "tropes" / "bert_frozen", HALF_RIGHT)
    write_order_model(models / "order" / "bert_128", 7, token_budget=1000)
    write_order_model(models / "order" / "bert_30", 6)
    write_order_model(models / "order" / "bert_30_paper_split", 9, split="paper")
