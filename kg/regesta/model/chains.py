"""A chain: a claim with all that it rests on, and what is amiss there."""

from enum import StrEnum

from regesta.model.base import Id, Value
from regesta.model.views import ClaimView


class Flag(StrEnum):
    """Something amiss with a claim, and so with all that rests on it."""

    REJECTED = "rejected"
    SUPERSEDED = "superseded"
    WITHDRAWN = "withdrawn"
    PROPOSAL = "proposal"
    RESULT_CHANGED = "result_changed"
    CANNOT_RUN = "cannot_run"
    UNANCHORED = "unanchored"
    UNGROUNDED = "ungrounded"
    # Only the check of a draft raises these.
    CONTESTED = "contested"
    UNVERIFIED = "unverified"
    UNCITED = "uncited"


class Flagging(Value):
    flag: Flag
    claim: Id
    """The claim in the chain that raises it. Where several do, one of them."""


class Step(Value):
    claim: ClaimView
    depth: int
    """How many steps lie above it, on the first path that reaches it."""
    premises: tuple[Id, ...]
    flags: tuple[Flagging, ...]
    result_now: str | None = None
    """What a calculation gives now, where that is not its saved result."""


class Chain(Value):
    id: Id
    flags: tuple[Flagging, ...]
    steps: tuple[Step, ...]
    """The claim, then each premise followed by what that rests on. No claim comes twice."""


class FlaggedClaim(Value):
    id: Id
    claim: ClaimView
    flags: tuple[Flagging, ...]
