"""A checker's finding on a reading, a claim or an entity."""

from datetime import datetime
from enum import StrEnum
from typing import ClassVar

from regesta.model.base import Attributed, Id, Trust, Value, Words


class Layer(StrEnum):
    READING = "reading"
    CLAIM = "claim"
    ENTITY = "entity"


class Outcome(StrEnum):
    CONFIRM = "confirm"
    CORRECT = "correct"
    REJECT = "reject"


class ProposedValue(Value):
    """One field of a correction, held on its verdict until a person takes it."""

    field: Words
    value: str


class Verdict(Attributed):
    """Recorded beside its target, which it leaves unchanged."""

    prefix: ClassVar[str] = "v"

    layer: Layer
    target: Id
    outcome: Outcome
    reasons: Words | None = None
    correction: tuple[ProposedValue, ...] = ()


class VerdictView(Value):
    """A verdict as it is shown wherever its target is."""

    id: Id
    outcome: Outcome
    reasons: str | None = None
    checker: str
    trust: Trust
    at: datetime
    correction: tuple[ProposedValue, ...] = ()
    set_aside: str | None = None
    """A curator's reasons for not counting it."""
    notes: tuple[str, ...] = ()
