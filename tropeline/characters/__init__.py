"""Coreference and the character graph."""
