"""The human study's form."""

from collections.abc import Mapping
from typing import Any

from tropeline.evaluation.answers import CHOICES
from tropeline.report.rendering import render


def study_page(questions: Mapping[str, Any]) -> str:
    """`questions` come from `Study.questions`, and hold no labels."""
    items = [{"film": film["id"], "trope": trope} for film in questions["films"] for trope in film["tropes"]]
    return render("study/page.html", **questions, items=items, choices=CHOICES)
