"""Metrics, computed from the scores that training writes."""
