"""Training the built-in resolver and scoring any back end. Resolving a story needs none of it."""
