"""The one HTTP client: its manners, mirrors, cache and failures."""
