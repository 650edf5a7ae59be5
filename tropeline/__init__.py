"""Tropeline reads stories: their tropes, their characters and the order of their paragraphs."""
