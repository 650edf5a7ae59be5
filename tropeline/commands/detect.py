"""`tropeline detect`: each story's tropes, with the sentences and characters behind them."""

from typing import Annotated, Any

import typer

from tropeline.commands import options
from tropeline.core.shipped import model_folder


def detect(
    files: options.Files = None,
    every: Annotated[bool, typer.Option("--all", help="List every trope, not only those predicted.")] = False,
    trope: Annotated[
        list[str] | None,
        typer.Option(help='Look for a trope of your own instead: "Name: what it means". May be repeated.'),
    ] = None,
    chosen_format: options.ChosenFormat = None,
    output: options.OutputFile = None,
    model: options.ModelFolder = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    backend: options.CorefBackend = None,
    python: options.CorefPython = None,
) -> None:
    """Finds each story's tropes, with the sentences and characters behind them."""
    from tropeline.commands import trope_views
    from tropeline.commands.batch import Batch
    from tropeline.commands.inputs import sources, stories
    from tropeline.text.checks import checked_story
    from tropeline.tropes.answers import split_description

    form, coref = options.format_of(chosen_format, output), options.coref_of(backend, python)
    described = [split_description(one) for one in trope or ()]

    def load() -> Any:
        from tropeline.tropes.detector import Detector

        detector = Detector.from_pretrained(model, coref)
        return detector.searcher(trope) if trope else detector.detect_many

    view = (
        trope_views.searches(form, bool(output))
        if trope
        else trope_views.detections(form, bool(output), every)
    )
    settings = "detect", every, described, coref, text_column, id_column
    with sources(files) as found:
        read = stories(checked_story, text_column, id_column)
        Batch(found, read, load, view, settings, model_folder("tropes", model)).run(output)
