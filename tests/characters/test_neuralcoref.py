import os
import sys

import pytest

from tropeline.characters.neuralcoref.resolver import NeuralcorefResolver
from tropeline.core.errors import TropelineError

PYTHON = os.environ.get("NEURALCOREF_PYTHON")


@pytest.mark.skipif(not PYTHON, reason="NEURALCOREF_PYTHON does not name a Python 3.7 with neuralcoref")
def test_neuralcoref_gives_a_cast(cast):
    found = cast("Café 😀. Mary has a dog. She loves her garden.", NeuralcorefResolver(PYTHON))
    assert found == {"Mary": ["Mary", "She", "her"]}


def test_a_missing_python_is_named_with_the_fix(tmp_path):
    with pytest.raises(TropelineError, match=r"no Python at .*absent.*micromamba create"):
        NeuralcorefResolver(str(tmp_path / "absent"))


@pytest.mark.parametrize("repeats", [1, 10_000])
def test_a_python_without_neuralcoref_gives_the_cause(cast, repeats):
    with pytest.raises(TropelineError, match="No module named 'neuralcoref'"):
        cast("Ann runs. " * repeats, NeuralcorefResolver(sys.executable))
