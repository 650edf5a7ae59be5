"""Where stories come from: one HTTP client, and a reader for each source."""
