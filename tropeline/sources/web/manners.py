"""What a site asks of robots: which pages, how often, and what for."""

import re
import time
from urllib.parse import urlsplit

from protego import Protego

from tropeline.core.progress import console
from tropeline.sources.web.cache import Cache
from tropeline.sources.web.failures import StoppedError

ROBOT = "Tropeline"
TVTROPES = "tvtropes.org"
TVTROPES_DELAY = 6.0
OTHER_DELAY = 2.0  # what Project Gutenberg asks for
LONGEST_WAIT = 600.0


def site_of(url: str) -> str:
    return urlsplit(url).netloc.lower().removeprefix("www.")


class Robots:
    """A site's robots.txt."""

    def __init__(self, content: bytes) -> None:
        text = content.decode("utf-8-sig", errors="replace")
        self._rules = Protego.parse(text)
        self.delay = self._rules.crawl_delay(ROBOT) or 0.0
        # A reservation counts whichever robots it is addressed to.
        signal = re.search(r"(?im)^[ \t]*content-(?:signal|usage)[^#\n]*(?:ai-train|train-ai) *= *n.*", text)
        self.training_reservation = signal[0].strip() if signal else None

    def allows(self, url: str) -> bool:
        return bool(self._rules.can_fetch(url, ROBOT))


class Pace:
    """Keeps the requests to one site apart. A `Retry-After` outlasts the process, so a rerun obeys it too."""

    def __init__(self, site: str, cache: Cache, *, local: bool) -> None:
        self._site, self._cache, self._local = site, cache, local
        self.delay = 0.0
        self.slow_to(TVTROPES_DELAY if site == TVTROPES else OTHER_DELAY)
        self._answered = 0.0
        self._held_until = float(cache.get("waits", site) or 0)

    def slow_to(self, delay: float) -> None:
        if not self._local:
            self.delay = max(self.delay, delay)

    def answered(self) -> None:
        self._answered = time.time()

    def hold(self, seconds: float) -> None:
        self._held_until = max(self._held_until, time.time() + seconds)

    def hold_as_asked(self, seconds: float) -> None:
        self.hold(seconds)
        self._cache.put("waits", self._site, str(self._held_until).encode())

    def wait(self) -> None:
        held = self._held_until - time.time()
        if held > LONGEST_WAIT:
            raise StoppedError(
                f"{self._site} asks us to wait another {held / 60:,.0f} minutes (Retry-After). "
                "Run again after that: the crawl goes on from here."
            )
        if held > max(self.delay, TVTROPES_DELAY):
            console.print(f"{self._site}: backing off for {held:.0f} s")
        if (seconds := max(held, self._answered + self.delay - time.time())) > 0:
            time.sleep(seconds)
