"""What one of the project's IRIs leads to."""

from enum import StrEnum

from regesta.model.base import Value


class Fate(StrEnum):
    FOUND = "found"
    MOVED = "moved"
    """It was merged or corrected, or is a part of something else."""
    WITHDRAWN = "withdrawn"


class Resolution(Value):
    name: str
    """What follows `id/` in the IRI: an id, perhaps with the suffix of a part."""
    iri: str
    fate: Fate
    see: str | None = None
    """The name to which it has moved."""


class Assertion(Value):
    """One triple, for showing."""

    subject: str
    predicate: str
    value: str
    is_iri: bool
