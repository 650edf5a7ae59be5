"""Self-contained HTML pages: the report of a run, and the human study's form."""
