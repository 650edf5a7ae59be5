"""Trope detection: the data that its models see, and the models."""
