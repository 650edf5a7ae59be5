"""The report of a run."""

import html
import json
from collections.abc import Mapping
from typing import Any


def results_page(analyses: Mapping[str, Any]) -> str:
    return f"<!doctype html><title>Tropeline</title><pre>{html.escape(json.dumps(analyses))}</pre>"
