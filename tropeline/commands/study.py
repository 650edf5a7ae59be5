"""`tropeline study`: a page on which people judge films' tropes, and their scores beside a model's."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from rich.table import Column, Table

from tropeline.commands.printing import show
from tropeline.core.errors import TropelineError

study = typer.Typer(help="Runs the trope paper's human study.", no_args_is_help=True)
Corpus = Annotated[Path, typer.Option(help="The cleaned films, such as data/cpu/clean_tropes.")]


@study.command()
def page(
    corpus: Corpus,
    output: Annotated[Path, typer.Option(dir_okay=False, help="The .html file to write.")],
    films: Annotated[int, typer.Option(min=1, help="Test films to draw.")] = 40,
    candidates: Annotated[int, typer.Option(min=2, help="Tropes to ask about, for each film.")] = 10,
    seed: Annotated[int, typer.Option(min=0, help="Another seed draws other films and tropes.")] = 13,
) -> None:
    """Writes a page of test films and candidate tropes. It holds synopses, so do not publish it."""
    from tropeline.core.files import write_whole
    from tropeline.evaluation.study import Study
    from tropeline.report.study import study_page

    if output.suffix.lower() not in (".html", ".htm"):  # so it is none of the corpus' tables
        raise TropelineError(f"{output} is no name for a page. Give --output one that ends in .html.")
    source = Study.read(corpus)
    items = source.draw(films, candidates, seed)
    questions = source.questions(items)
    write_whole(output, study_page(questions).encode())
    typer.echo(
        f"Wrote {output} (films: {len(questions['films'])}, questions: {len(items)}). "
        "It holds the synopses, so do not publish it."
    )


@study.command()
def score(
    answers: Annotated[list[Path], typer.Argument(help="Files that the page saved, one a person.")],
    corpus: Corpus,
    model: Annotated[
        Path | None, typer.Option(help="A model to score too, such as models/cpu/tropes/mulcom.")
    ] = None,
    output: Annotated[
        Literal["table", "json"], typer.Option("--format", help="json is an object a line.")
    ] = "table",
) -> None:
    """Scores saved answers as the paper's Table 6 does, beside a model on the same items."""
    from tropeline.evaluation import published
    from tropeline.evaluation.answers import read_answers
    from tropeline.evaluation.study import Study, score_answers, score_verdicts

    source = Study.read(corpus)
    items, sheets = read_answers(answers, source)
    truth = source.truth(items)
    scores = {str(path): score_answers(truth, [sheet]) for path, sheet in zip(answers, sheets, strict=True)}
    if len(sheets) > 1:
        scores[f"all {len(sheets)} people"] = score_answers(truth, sheets)
    if model:
        scores[str(model)] = {"model": score_verdicts(truth, source.predictions(model, items))}
    rows = [
        {"who": who, "inference": inference, **figures, "published": published.STUDY[inference]}
        for who, readings in scores.items()
        for inference, figures in readings.items()
    ]
    if output == "json":
        print("\n".join(map(json.dumps, rows)))
    else:
        _print_table(rows, f"{len(items)} items, {truth.sum()} of them true")


def _print_table(rows: list[dict[str, Any]], title: str) -> None:
    numbers = (Column(name, justify="right") for name in ("Precision", "Recall", "F1", "Paper's F1"))
    table = Table(Column("Who", overflow="fold"), "Inference", *numbers, title=title)
    for row in rows:
        figures = (row["precision"], row["recall"], row["f1"], row["published"]["f1"])
        table.add_row(row["who"], row["inference"], *(f"{figure:.2f}" for figure in figures))
    show(table)
