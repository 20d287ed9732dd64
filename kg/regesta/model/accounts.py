"""Who may do what. Accounts live outside the graphs."""

from enum import StrEnum

from regesta.model.base import Origin, Value, Words
from regesta.model.provenance import ActorKind, Author


class AccountKind(StrEnum):
    PERSON = "person"
    AGENT = "agent"


class AccountRole(StrEnum):
    """Each role may do all that those before it may."""

    READER = "reader"
    CONTRIBUTOR = "contributor"
    CURATOR = "curator"
    ADMIN = "admin"

    def includes(self, other: "AccountRole") -> bool:
        order = list(AccountRole)
        return order.index(self) >= order.index(other)


class Account(Value):
    name: Words
    """What the ledger calls it. A name is never given to a second account."""
    kind: AccountKind
    role: AccountRole
    disabled: bool = False

    @property
    def author(self) -> Author:
        """How what it writes is attributed."""
        origin = Origin.HUMAN if self.kind is AccountKind.PERSON else Origin.AGENT
        return Author(name=self.name, kind=ActorKind(self.kind), origin=origin)
