"""Paragraph order: pairs of paragraphs, and the models that order them."""
