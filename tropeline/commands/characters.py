"""`tropeline characters`: each story's cast, and who appears with whom."""

from typing import Any

from tropeline.commands import options


def characters(
    files: options.Files = None,
    chosen_format: options.ChosenFormat = None,
    output: options.OutputFile = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    backend: options.CorefBackend = None,
    python: options.CorefPython = None,
) -> None:
    """Lists each story's characters, and who appears with whom."""
    from tropeline.commands.batch import Batch
    from tropeline.commands.character_views import casts
    from tropeline.commands.inputs import sources, stories
    from tropeline.text.checks import checked_story

    form, coref = options.format_of(chosen_format, output), options.coref_of(backend, python)

    def load() -> Any:
        from tropeline.characters.backends import Coref, load_resolver
        from tropeline.characters.finding import find_characters

        resolver = load_resolver(coref or Coref())
        return lambda texts: find_characters(texts, resolver)

    settings = "characters", coref, text_column, id_column
    with sources(files) as found:
        read = stories(checked_story, text_column, id_column)
        Batch(found, read, load, casts(form, bool(output)), settings).run(output)
