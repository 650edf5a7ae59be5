"""One HTTP request, and what its reply means."""

import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any

import requests
from urllib3.exceptions import HTTPError, ReadTimeoutError

from tropeline.sources.web.failures import UnavailableError

SLOWEST_BYTES_A_SECOND = 5_000
CHALLENGE = re.compile(
    rb"<title>\s*(Just a moment(\.\.\.|\xe2\x80\xa6)?\s*<|Attention Required! \| Cloudflare)"
)


class RefusedError(Exception):
    """The site will not serve us just now."""

    def __init__(self, cause: str, *, is_block: bool) -> None:
        super().__init__(cause)
        self.is_block = is_block  # aimed at us, where a plain 403 may be about one file


class UnreachableError(Exception):
    """No connection came about."""


@dataclass(frozen=True)
class Redirect:
    location: str


def refuse_challenge(content: bytes) -> None:
    if CHALLENGE.search(content[:8192]):
        raise RefusedError("a challenge page", is_block=True)


def refuse_oversized(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise UnavailableError("oversized", f"larger than the limit of {max_bytes:,} bytes")


def request(
    session: requests.Session, address: str, timeout: float, max_bytes: int, hold: Callable[[float], None]
) -> bytes | Redirect:
    """The whole body, or where to go instead. `hold` is told the seconds of a `Retry-After`."""
    try:
        # Through the adapter, since a session would read a redirect's body without any limit.
        prepared = session.prepare_request(requests.Request("GET", address))
        options: Mapping[str, Any] = session.merge_environment_settings(address, {}, True, None, None)
        with session.get_adapter(address).send(prepared, timeout=timeout, **options) as response:
            if response.status_code != 200:
                with suppress(ValueError):
                    hold(_seconds_until(response.headers.get("Retry-After", "")))
            if response.is_redirect:
                return Redirect(response.headers["Location"])
            _check_status(response)
            content = _body(response, timeout, max_bytes)
    except (requests.ReadTimeout, ReadTimeoutError):
        raise UnavailableError("failed", "the reply stalled") from None
    except HTTPError:
        raise UnavailableError("damaged", "the reply was cut off") from None
    except (requests.exceptions.InvalidSchema, requests.exceptions.InvalidURL):
        raise UnavailableError("rejected", "it leads to no web address") from None
    except requests.exceptions.SSLError:
        raise UnreachableError("no trusted TLS connection") from None
    except requests.RequestException as error:
        if "Connection aborted" in str(error):
            raise UnavailableError("failed", "the connection closed without a reply") from None
        raise UnreachableError("no connection") from None
    refuse_challenge(content)
    return content


def _seconds_until(when: str) -> float:
    return int(when) if when.strip().isdigit() else parsedate_to_datetime(when).timestamp() - time.time()


def _check_status(response: requests.Response) -> None:
    status = response.status_code
    if response.headers.get("cf-mitigated") == "challenge":
        raise RefusedError(f"HTTP {status} with a challenge", is_block=True)
    if status in (401, 403, 429):
        raise RefusedError(f"HTTP {status}", is_block=status == 429)
    if status != 200:
        raise UnavailableError("missing" if status in (404, 410) else "failed", f"HTTP {status}")


def _body(response: requests.Response, timeout: float, max_bytes: int) -> bytes:
    refuse_oversized(response.raw.length_remaining or 0, max_bytes)
    started, content = time.monotonic(), bytearray()
    while chunk := response.raw.read1(2**16, decode_content=True):
        content += chunk
        refuse_oversized(len(content), max_bytes)
        if time.monotonic() - started > timeout + len(content) / SLOWEST_BYTES_A_SECOND:
            raise UnavailableError("failed", "the reply stalled")
    return bytes(content)
