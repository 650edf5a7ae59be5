"""The one training loop that serves every network."""
