"""Where Tropeline keeps what it can fetch or compute again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("TROPELINE_CACHE") or user_cache_path("tropeline")).expanduser()
