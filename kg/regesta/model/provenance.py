"""Who did what: actors, actions and withdrawals."""

from enum import StrEnum
from typing import ClassVar

from regesta.model import ids
from regesta.model.base import Attributed, Id, Origin, Record, StringSet, Trust, Value, Words


class ActorKind(StrEnum):
    PERSON = "person"
    AGENT = "agent"
    SOFTWARE = "software"


class Actor(Record):
    """A name in the ledger. Roles and tokens belong to accounts, which are not in the graphs."""

    prefix: ClassVar[str] = "u"

    name: Words
    kind: ActorKind


class Author(Value):
    """On whose word a record is written. It comes from the credential and the path of a write."""

    name: Words
    kind: ActorKind
    origin: Origin

    @property
    def id(self) -> Id:
        return ids.named(Actor.prefix, self.kind, self.name)

    @property
    def trust(self) -> Trust:
        by_hand = self.kind is ActorKind.PERSON and self.origin is Origin.HUMAN
        return Trust.PERSON if by_hand else Trust.MODEL

    @classmethod
    def software(cls, name: str, origin: Origin = Origin.WORKFLOW) -> "Author":
        """A part of Regesta, or a model that it calls."""
        return cls(name=name, kind=ActorKind.SOFTWARE, origin=origin)


class Method(Value):
    """The versions of whatever made a machine's records."""

    extractor: Words | None = None
    model: Words | None = None
    prompt: Words | None = None


class Action(Attributed):
    """One audited, atomic write. It is its own `action`."""

    prefix: ClassVar[str] = "a"

    name: Words
    """What was done, such as `claim.create`."""
    summary: Words
    started_by: Id | None = None
    """The account that set a machine to work."""
    run: Id | None = None
    """For long work that is saved in steps, what the steps have in common."""
    method: Method | None = None
    undoes: Id | None = None
    last_serial: int
    """The highest serial number in use once it was written."""


class Withdrawal(Attributed):
    """Takes records back. They stay in the store, and count again if this is withdrawn in turn."""

    prefix: ClassVar[str] = "w"

    targets: StringSet
    reason: Words | None = None
