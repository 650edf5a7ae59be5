"""The two ways in which a download fails: one item is lost, or the whole crawl has to stop."""

from typing import Literal

from tropeline.core.errors import TropelineError

Outcome = Literal["missing", "disallowed", "oversized", "redirect-loop", "rejected", "damaged", "failed"]


class UnavailableError(TropelineError):
    """One item cannot be had. A crawl records it and goes on; for a needed file, the message stands alone.

    `reason` is the short cause for a manifest: the same on every machine, so it names no mirror.
    """

    def __init__(self, outcome: Outcome, reason: str, message: str | None = None) -> None:
        super().__init__(message or reason)
        self.outcome = outcome
        self.reason = reason

    @property
    def may_pass(self) -> bool:
        """Whether asking again could give another answer."""
        return self.outcome in ("damaged", "failed")


class StoppedError(TropelineError):
    """The site refuses us, or is out of reach. A rerun goes on from here."""
