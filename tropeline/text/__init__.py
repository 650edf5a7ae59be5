"""Cleaning and sentences, with offsets into the original text."""
