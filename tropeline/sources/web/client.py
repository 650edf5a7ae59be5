"""The one client behind every download: polite, cached, and true to its mirror."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from typing import Self, TypeVar
from urllib.parse import urldefrag, urljoin

import requests

from tropeline.core.errors import TropelineError
from tropeline.core.settings import Count, NonNegative, Positive, Settings, Share
from tropeline.sources.web import replies
from tropeline.sources.web.cache import Cache
from tropeline.sources.web.failures import StoppedError, UnavailableError
from tropeline.sources.web.manners import ROBOT, TVTROPES, Pace, Robots, site_of
from tropeline.sources.web.mirror import FolderMirror, WebMirror, open_mirror
from tropeline.sources.web.replies import Redirect, RefusedError, UnreachableError

T = TypeVar("T")
MAX_BYTES = 64 * 2**20
MAX_REDIRECTS = 8
MAX_FAILURES_IN_A_ROW = 5
RESUME = "Nothing is lost: a rerun goes on from here."


@dataclass(frozen=True)
class CrawlSettings(Settings):
    contact: str | None = None  # TROPELINE_CONTACT takes its place
    mirror: str | None = None  # takes the place of TROPELINE_MIRROR
    max_missing: Share = 0.02
    edition: Count = 1
    training_permitted_by: tuple[str, ...] = ()
    timeout_seconds: Positive = 10
    attempts: Count = 3
    backoff_seconds: NonNegative = 2


class Client:
    """Use it in a `with` block that spans the crawl, the manifest's check included."""

    def __init__(self, settings: CrawlSettings) -> None:
        self.settings = settings
        location = settings.mirror or os.environ.get("TROPELINE_MIRROR")
        self._mirror = open_mirror(location) if location else None
        self._local = isinstance(self._mirror, WebMirror) and self._mirror.is_local
        self._cache = Cache(str(self._mirror or "sources"), settings.edition)
        self._contact = " ".join((os.environ.get("TROPELINE_CONTACT") or settings.contact or "").split())
        self._session = requests.Session()
        self._session.trust_env = not self._local  # no proxy for this machine
        agent = f"{ROBOT}/{version('tropeline')} (research crawler; {self._contact or 'no contact given'})"
        self._session.headers["User-Agent"] = agent.encode()
        self._paces: dict[str, Pace] = {}
        self._robots: dict[str, Robots] = {}
        self._failures_in_a_row = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self._session.close()
        if self._mirror and isinstance(error, TropelineError) and not isinstance(error, StoppedError):
            # The crawl failed for what a mirror lacks. That can be mended, so the next one looks again.
            self._cache.clear("missing")
            self._cache.clear("redirects")

    def get(
        self, url: str, read: Callable[[bytes], T], *, max_bytes: int = MAX_BYTES, crawl: bool = True
    ) -> T:
        """What `read` makes of the content at `url`. Content is cached only once `read` has accepted it.

        `read` may be `bytes`. It rejects an error page or a cut-off text with `UnavailableError`.
        `crawl=False` is for one pinned file, which robots.txt does not govern.
        """
        try:
            if isinstance(self._mirror, FolderMirror):
                return read(self._from_folder(self._mirror, url, max_bytes, crawl))
            result = self._follow(url, read, max_bytes, crawl)
        except RefusedError as error:
            raise StoppedError(
                f"{url} was refused {self._origin}: {error}. Tropeline does not work around a block: wait, "
                f"ask the site, or set TROPELINE_MIRROR to a copy that you may use. {RESUME}"
            ) from None
        except UnreachableError as error:
            raise StoppedError(f"{self._cannot_get(url, str(error))} {RESUME}") from None
        except UnavailableError as error:
            message = self._cannot_get(url, error.reason)
            self._failures_in_a_row = self._failures_in_a_row + 1 if error.may_pass else 0
            if self._failures_in_a_row >= MAX_FAILURES_IN_A_ROW and not isinstance(
                self._mirror, FolderMirror
            ):
                raise StoppedError(f"{MAX_FAILURES_IN_A_ROW} failures in a row. {message} {RESUME}") from None
            raise UnavailableError(error.outcome, error.reason, message) from None
        self._failures_in_a_row = 0
        return result

    @property
    def _origin(self) -> str:
        return f"at the mirror {self._mirror}" if self._mirror else "at its source"

    def _cannot_get(self, url: str, reason: str) -> str:
        fix = "Check the network, or set TROPELINE_MIRROR to a mirror's folder or URL."
        if self._mirror:
            fix = f"Check the mirror ({'crawl.mirror' if self.settings.mirror else 'TROPELINE_MIRROR'})."
        return f"Cannot get {url} {self._origin}: {reason}. {fix}"

    def _from_folder(self, mirror: FolderMirror, url: str, max_bytes: int, crawl: bool) -> bytes:
        if crawl:
            self._obey_robots(url)
        if (path := mirror.file(url)) is None:
            raise UnavailableError("missing", "not found")
        replies.refuse_oversized(path.stat().st_size, max_bytes)
        content = path.read_bytes()
        replies.refuse_challenge(content)
        return content

    def _follow(self, url: str, read: Callable[[bytes], T], max_bytes: int, crawl: bool) -> T:
        """Each hop of a redirect is cached, paced and mirrored like any other request."""
        for _ in range(MAX_REDIRECTS):
            if (content := self._cache.get("content", url)) is not None:
                try:
                    return read(content)
                except UnavailableError:
                    self._cache.drop("content", url)
            if reason := self._cache.get("missing", url):
                raise UnavailableError("missing", reason.decode())
            if target := self._cache.get("redirects", url):
                url = target.decode()
                continue
            if crawl:
                self._obey_robots(url)
            try:
                reply = self._ask(url, lambda content: (content, read(content)), max_bytes)
            except UnavailableError as error:
                if crawl and error.outcome == "missing":
                    self._cache.put("missing", url, error.reason.encode())
                raise
            if not isinstance(reply, Redirect):
                self._cache.put("content", url, reply[0])
                return reply[1]
            if crawl:  # a download's redirect may be signed, and expire
                self._cache.put("redirects", url, reply.location.encode())
            url = reply.location
        raise UnavailableError("redirect-loop", f"more than {MAX_REDIRECTS - 1} redirects")

    def _ask(self, url: str, read: Callable[[bytes], T], max_bytes: int) -> T | Redirect:
        """Requests `url`, and again after ever longer waits while the fault is one that may pass."""
        mirror = self._mirror if isinstance(self._mirror, WebMirror) else None
        address, pace = mirror.address(url) if mirror else url, self._pace(url)
        attempt, started = 1, time.monotonic()
        while True:
            pace.wait()
            try:
                reply = replies.request(
                    self._session, address, self.settings.timeout_seconds, max_bytes, pace.hold_as_asked
                )
                if not isinstance(reply, Redirect):
                    return read(reply)
                target = mirror.redirected(url, reply.location) if mirror else urljoin(url, reply.location)
                return Redirect(urldefrag(target).url)
            except (RefusedError, UnreachableError, UnavailableError) as error:
                if not self._is_worth_retrying(error, attempt, time.monotonic() - started):
                    raise
            finally:
                pace.answered()
            pace.hold(pace.delay + self.settings.backoff_seconds * 2 ** (attempt - 1))
            attempt += 1

    def _is_worth_retrying(self, error: Exception, attempt: int, seconds: float) -> bool:
        if isinstance(error, UnreachableError) and seconds > 2 * self.settings.timeout_seconds:
            return False  # each of a host's addresses takes a whole time-out
        is_final = isinstance(error, UnavailableError) and not error.may_pass
        return not is_final and attempt < self.settings.attempts

    def _pace(self, url: str) -> Pace:
        if (site := site_of(url)) not in self._paces:
            self._paces[site] = Pace(site, self._cache, local=self._local)
        return self._paces[site]

    def _obey_robots(self, url: str) -> None:
        if (site := site_of(url)) not in self._robots:
            if site == TVTROPES and not (self._mirror or self._contact):
                raise StoppedError(
                    f"{site} wants to know who crawls it. "
                    "Put your email address in TROPELINE_CONTACT, or in the param crawl.contact."
                )
            self._robots[site] = Robots(self._robots_txt(urljoin(url, "/robots.txt")))
            self._pace(url).slow_to(self._robots[site].delay)
        robots = self._robots[site]
        if robots.training_reservation and site not in self.settings.training_permitted_by:
            raise StoppedError(
                f"{site} reserves its content against training: its robots.txt says "
                f"'{robots.training_reservation}'. Tropeline trains on what it crawls, so it stops here. "
                f"Ask the site, and if it gives permission, add {site} to crawl.training_permitted_by."
            )
        if not robots.allows(url):
            raise UnavailableError("disallowed", "robots.txt disallows it")

    def _robots_txt(self, url: str) -> bytes:
        """Read anew by each run. By RFC 9309, no file means no rules, and a failing server means no crawl."""
        if isinstance(self._mirror, FolderMirror):
            return path.read_bytes() if (path := self._mirror.file(url)) else b""
        try:
            for _ in range(MAX_REDIRECTS):
                if not isinstance(reply := self._ask(url, bytes, MAX_BYTES), Redirect):
                    return reply
                url = reply.location
        except RefusedError as error:
            if error.is_block:
                raise
        except UnavailableError as error:
            if error.outcome != "missing":
                raise UnreachableError(f"{error.reason} for robots.txt") from None
        return b""
