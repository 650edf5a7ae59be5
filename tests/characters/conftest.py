import pytest

from tropeline.characters.backends import Coref, load_resolver
from tropeline.characters.finding import find_characters


@pytest.fixture(scope="session")
def builtin():
    return load_resolver(Coref("builtin"))


@pytest.fixture(params=["builtin", "names"])
def resolver(request):
    return request.getfixturevalue("builtin") if request.param == "builtin" else load_resolver(Coref("names"))


@pytest.fixture
def cast():
    """Each character's name, with the texts of its mentions."""

    def cast(text, resolver):
        (found,) = find_characters([text], resolver)
        return {one.name: [text[start:end] for start, end in one.mentions] for one in found.cast}

    return cast
