"""A gap: a search that found nothing."""

from enum import StrEnum
from typing import ClassVar

from regesta.model.base import Id, StringSet, Value, Words
from regesta.model.versions import Byline, Version, Versioned
from regesta.model.views import ClaimView


class Finder(StrEnum):
    """What closed a gap."""

    SEARCH = "search"
    PERSON = "person"


class GapStatus(StrEnum):
    OPEN = "open"
    CLOSED = "closed"


class GapDraft(Value):
    """A new gap, or the fields of one that are to change."""

    question: Words | None = None
    searched: tuple[Words, ...] = ()
    """The places searched: archives, series, indexes."""
    ask: tuple[Words, ...] = ()
    """The people who might know."""
    entity: Id | None = None
    """Whom or what the question is about."""
    note: Words | None = None


class GapDetails(Value):
    question: Words
    searched: StringSet = ()
    ask: StringSet = ()
    entity: Id | None = None
    note: Words | None = None
    claim: Id | None = None
    """The claim with which it was closed."""
    closed_by: Finder | None = None


class Gap(Versioned):
    prefix: ClassVar[str] = "g"


class GapVersion(Version, GapDetails):
    prefix: ClassVar[str] = "g"


class GapView(GapDetails, Byline):
    status: GapStatus
    answer: ClaimView | None = None
    """The closing claim as it now stands, after any corrections."""


class GapCounts(Value):
    """Gaps by how they ended."""

    total: int
    open: int
    closed_by_search: int
    closed_by_person: int
    answers_rejected: int
    """Of the closed ones, those whose claim has since been rejected."""
