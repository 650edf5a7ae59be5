"""Builds a corpus from TVTropes: its pages, which of them is a film's, and which tropes make the task."""

from tropeline.sources.tvtropes.pages import Page, read_page

__all__ = ["Page", "read_page"]
