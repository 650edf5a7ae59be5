"""Each stage's time and memory for ten times the stories, ten times one story's length, and 1% more stories.

python -m benchmarks.scale [PROFILE [STORIES]]    with the profile's synopses, and the settings of `cpu`
"""

import sys
from pathlib import Path

from ruamel.yaml import YAML

from benchmarks.measuring import Cost, new_project, run, synopses, words
from tropeline.core.tables import HELD_OUT
from tropeline.sources.films import Corpus, Film, Trope

CACHED = ["clean_tropes", "coref", "graph", "sentence_features", "paragraph_features", "graph_features"]
TRAINED = ["word_features", "train_tropes mulcom"]
ONE_STORY = 10  # synopses, joined


def run_stages(project: Path, texts: list[str], stages: list[str]) -> dict[str, Cost]:
    """`texts` are the training films."""
    films = [Film(str(n), "", "train", text, ["Even"] * (n % 2 == 0)) for n, text in enumerate(texts)]
    films += [Film(split, "", split, f"Ann passes the {split}.", ["Even"]) for split in HELD_OUT]
    (crawl := project / "data/cpu/crawl_tropes").mkdir(parents=True, exist_ok=True)
    Corpus(films, [Trope("Even", "", "")]).write(crawl)
    return {stage: run(project, "python", "-m", *f"stages.{stage}".split()) for stage in stages}


def from_nothing(texts: list[str], stages: list[str], more: list[str]) -> list[dict[str, Cost]]:
    """The costs for `texts` with an empty cache, and then those of adding `more`, if there are any."""
    with new_project() as project:
        params = YAML().load(project / "params.yaml")
        params["profile"] = "cpu"
        params["models"]["tropes"]["mulcom"]["seeds"] = 1
        params["models"]["tropes"]["mulcom"]["training"]["epochs"] = 1
        for name in ("params.yaml", ".dvc/tmp/valid-params.yaml"):  # the check is no part of a stage's cost
            (project / name).parent.mkdir(exist_ok=True)
            YAML().dump(params, project / name)
        return [
            run_stages(project, texts, stages),
            *([run_stages(project, texts + more, CACHED)] if more else []),
        ]


def show(titles: list[str], columns: list[dict[str, Cost]]) -> None:
    for costs in columns:
        seconds, gigabytes = zip(*(costs[stage] for stage in CACHED), strict=True)
        costs["all but training"] = Cost(sum(seconds), max(gigabytes))
    print(f"\n{'':20}", *(f"{title:>18}" for title in titles))
    for stage in columns[0]:
        print(f"{stage:20}", *(f"{costs.get(stage, '')!s:>18}" for costs in columns), flush=True)


def main(profile: str = "sample", stories: str = "400") -> None:
    count = int(stories)
    corpus = synopses(profile, count + count // 100)
    few, many, more = corpus[: count // 10], corpus[:count], corpus[count:]
    show(
        [f"{words(few):,} words", f"{words(many):,} words", f"{len(more)} stories more"],
        from_nothing(few, CACHED + TRAINED, []) + from_nothing(many, CACHED + TRAINED, more),
    )
    books = [["\n\n".join(corpus[:size])] for size in (ONE_STORY, 10 * ONE_STORY)]
    show(
        [f"one of {words(book):,}" for book in books],
        [costs for book in books for costs in from_nothing(book, CACHED + TRAINED, [])],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
