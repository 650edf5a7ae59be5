"""Runs under Python 3.7. Answers each line of input, a text as JSON, with a line of its clusters."""

import json
import sys
from contextlib import redirect_stdout


def main() -> None:
    with redirect_stdout(sys.stderr):  # the first import downloads neuralcoref's weights
        import neuralcoref  # type: ignore[import-not-found]
        import spacy

        nlp = spacy.load("en_core_web_sm")
        neuralcoref.add_to_pipe(nlp)
    for line in sys.stdin:
        clusters = [
            {
                "name": cluster.main.text,
                "mentions": [[span.start_char, span.end_char] for span in cluster.mentions],
            }
            for cluster in nlp(json.loads(line))._.coref_clusters or []
        ]
        print(json.dumps(clusters), flush=True)


if __name__ == "__main__":
    main()
