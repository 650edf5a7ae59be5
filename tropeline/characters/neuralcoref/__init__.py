"""neuralcoref 4.0, the trope paper's resolver, run by a Python 3.7 of its own."""
