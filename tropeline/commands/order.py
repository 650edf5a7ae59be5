"""`tropeline order`: a text's paragraphs in story order, or which of two comes first."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from tropeline.commands import options
from tropeline.core.errors import TropelineError
from tropeline.core.shipped import model_folder

QUICK_PARAGRAPHS = 10


def order(
    files: options.Files = None,
    pairs: Annotated[
        bool, typer.Option("--pairs", help="Read tables, and say whether column `first` precedes `second`.")
    ] = False,
    chosen_format: options.ChosenFormat = None,
    output: options.OutputFile = None,
    model: options.ModelFolder = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
) -> None:
    """Puts each text's paragraphs in story order, and says which joins are doubtful."""
    from tropeline.commands import order_views
    from tropeline.commands.batch import Batch
    from tropeline.commands.inputs import pairs_of_paragraphs, sources, stories
    from tropeline.core.progress import console
    from tropeline.text.checks import checked_paragraphs
    from tropeline.text.layout import split_paragraphs

    form = options.format_of(chosen_format, output)
    if pairs and form == options.Format.HTML:
        raise TropelineError("--pairs gives a number a row, and no page. Use --format table, json or csv.")

    def paragraphs_of(text: str) -> Sequence[str]:
        """A row of stars is none."""
        parts = [part for part in split_paragraphs(text) if any(map(str.isalnum, part))]
        return checked_paragraphs(parts or [text])

    def load() -> Any:
        from tropeline.order.orderer import Orderer

        def ordered(paragraphs: Sequence[str]) -> Any:
            if len(paragraphs) > QUICK_PARAGRAPHS:
                console.print(f"Comparing every two of {len(paragraphs)} paragraphs, which takes a while.")
            return orderer.order(paragraphs)

        orderer = Orderer.from_pretrained(model)
        return orderer.precedes_many if pairs else lambda texts: map(ordered, texts)

    read = pairs_of_paragraphs(id_column) if pairs else stories(paragraphs_of, text_column, id_column)
    view = (order_views.probabilities if pairs else order_views.orderings)(form, bool(output))
    settings = "order", pairs, text_column, id_column
    counted = "pairs" if pairs else "stories"
    with sources(files) as found:
        Batch(found, read, load, view, settings, model_folder("order", model), counted).run(output)
