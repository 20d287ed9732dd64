"""What the support check finds."""

from typing import NamedTuple

from regesta.model.labels import Support


class Assessment(NamedTuple):
    support: Support
    reason: str


class UnsupportedError(Exception):
    """One way of reading the quote fails, for the reason given."""
