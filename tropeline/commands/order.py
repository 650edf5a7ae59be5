"""`tropeline order`: a text's paragraphs in story order, or which of two comes first."""

from typing import Annotated, Any

import typer

from tropeline.commands import options
from tropeline.core.errors import TropelineError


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
    from tropeline.commands.inputs import PAIR_COLUMNS, pairs_of_paragraphs, sources, stories
    from tropeline.sources.documents import split_paragraphs
    from tropeline.text.checks import checked_paragraphs

    form = options.format_of(chosen_format, output)
    if pairs and form == options.Format.HTML:
        raise TropelineError("--pairs gives a number a row, and no page. Use --format table, json or csv.")

    def load() -> Any:
        from tropeline.order.orderer import Orderer

        orderer = Orderer.from_pretrained(model)
        return orderer.precedes_many if pairs else lambda texts: map(orderer.order, texts)

    read: Any = (
        pairs_of_paragraphs(id_column)
        if pairs
        else stories(lambda text: checked_paragraphs(split_paragraphs(text)), text_column, id_column)
    )
    view = (order_views.probabilities if pairs else order_views.orderings)(form, bool(output))
    with sources(files or [], [text_column, *PAIR_COLUMNS]) as found:
        Batch(found, read, load, view, ("order", pairs, text_column, id_column), model).run(output)
