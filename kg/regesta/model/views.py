"""Records joined with their present state, as readers and the renderer receive them."""

from typing import Generic, TypeVar

from regesta.model.base import Id, Value
from regesta.model.claims import Claim, Participant
from regesta.model.grounding import Passage
from regesta.model.provenance import Method
from regesta.model.states import ClaimState, EntityState, SourceState
from regesta.model.verdicts import VerdictView

T = TypeVar("T")


class ClaimView(Claim, ClaimState):
    """A claim with its labels, its source, its verdicts and who its mentions now are."""

    author: str
    method: Method | None = None
    source: SourceState | None = None
    entities: dict[Id, EntityState]
    """By mention."""
    verdicts: tuple[VerdictView, ...] = ()

    def entity(self, participant: Participant) -> EntityState | None:
        return self.entities.get(participant.mention) if participant.mention else None

    @property
    def passage(self) -> Passage | None:
        """Where its words stand in the present text; None if that cannot be vouched for."""
        if self.unanchored or not isinstance(self.grounding, Passage):
            return None
        return self.moved_to or self.grounding

    @property
    def quote(self) -> str | None:
        """The words or the cells that it cites."""
        return getattr(self.grounding, "quote", None)


class EntityView(EntityState):
    """An entity with its verdicts."""

    verdicts: tuple[VerdictView, ...] = ()


class Listing(Value, Generic[T]):
    """One page of a list."""

    items: tuple[T, ...]
    total: int
    offset: int
    limit: int | None


class Receipt(Value):
    """What a write did."""

    action: Id | None
    """The action to undo, should it be wrong. None if nothing was stored."""
    summary: str
