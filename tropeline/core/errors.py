"""The one error that users are meant to read."""


class TropelineError(Exception):
    """A problem that the user can mend. Its message gives the cause and the fix, and needs no traceback."""
