"""What is said about claims and entities: curation, labels, agreement and dispute."""

from enum import StrEnum
from typing import ClassVar

from regesta.model.base import Attributed, Id, Words


class Curation(StrEnum):
    """Where a person's review stands. The first four are a claim's."""

    UNREVIEWED = "unreviewed"
    SHORTLISTED = "shortlisted"
    CURATED = "curated"
    REJECTED = "rejected"
    VERIFIED = "verified"
    MERGED = "merged"


class Support(StrEnum):
    EXPLICIT = "explicit"
    PARAPHRASE = "paraphrase"
    INFERRED = "inferred"


class Corroboration(StrEnum):
    SINGLE = "single"
    CORROBORATED = "corroborated"
    CONTESTED = "contested"


class Standing(StrEnum):
    PARTY = "party"
    OBSERVER = "observer"
    AUTHORITY = "authority"


class DisputeKind(StrEnum):
    MISTAKE = "mistake"
    CHANGE_WITH_TIME = "change_with_time"
    PARTIAL_VIEWS = "partial_views"


class CurationDecision(Attributed):
    """Sets the curation of a claim or an entity. The latest one counts."""

    prefix: ClassVar[str] = "j"

    target: Id
    state: Curation
    note: Words | None = None


class SupportFinding(Attributed):
    """A check's finding of how far the quote bears a claim out. The latest one counts."""

    prefix: ClassVar[str] = "j"

    claim: Id
    support: Support
    reason: Words | None = None
    version: Words | None = None
    """Of the check that found it."""


class StandingNote(Attributed):
    """How the source stands to what it claims. The latest one counts."""

    prefix: ClassVar[str] = "j"

    claim: Id
    standing: Standing


class Concurrence(Attributed):
    """A person's word that two claims tell of the same thing."""

    prefix: ClassVar[str] = "j"

    claim: Id
    other: Id
    note: Words | None = None


class Dispute(Attributed):
    """A person's word that two claims disagree, and how."""

    prefix: ClassVar[str] = "j"

    claim: Id
    other: Id
    kind: DisputeKind
    note: Words
