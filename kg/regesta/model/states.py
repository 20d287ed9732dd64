"""The present state of sources, entities and claims: derived from the records, never written."""

from enum import StrEnum

from regesta.model.base import Id, Language, StringSet, Value
from regesta.model.grounding import Passage
from regesta.model.identity import EntityType, Sex
from regesta.model.labels import Corroboration, Curation, DisputeKind, Standing, Support
from regesta.model.sources import SourceDetails


class SourceState(SourceDetails):
    """A source with its latest details."""

    id: Id
    key: str
    file: str | None = None
    text: Id | None = None
    """The version of its text that counts."""

    @property
    def cited_as(self) -> str:
        """The best short way to tell a reader which source this is."""
        return self.reference or self.title or self.file or self.key


class EntityState(Value):
    """An entity as now identified."""

    id: Id
    type: EntityType
    name: str
    short_name: str
    sort_key: str
    named: bool = True
    sex: Sex | None = None
    language: Language | None = None
    """The language of most of its mentions."""
    forms: StringSet = ()
    """Every form of its name, as written."""
    links: StringSet = ()
    curation: Curation = Curation.UNREVIEWED
    merged_into: Id | None = None
    """The entity that now stands for it, after however many merges."""
    mentions: int = 0


class Status(StrEnum):
    """Whether a claim is in force. Only a current one is ever stated."""

    CURRENT = "current"
    PROPOSAL = "proposal"
    REJECTED = "rejected"
    SUPERSEDED = "superseded"
    WITHDRAWN = "withdrawn"


class Ground(StrEnum):
    """What a disagreement is about."""

    DENIAL = "denial"
    DATE = "date"
    PLACE = "place"
    PARTICIPANT = "participant"
    RECORDED = "recorded"


class Disagreement(Value):
    """One claim that stands against another. No winner is picked."""

    other: Id
    ground: Ground
    kind: DisputeKind | None = None
    """Given by a person; a rule cannot tell a mistake from a change."""
    note: str | None = None


class ClaimState(Value):
    """A claim's labels. They are separate, and have no total."""

    id: Id
    status: Status = Status.CURRENT
    curation: Curation = Curation.UNREVIEWED
    superseded_by: Id | None = None
    support: Support = Support.INFERRED
    corroboration: Corroboration = Corroboration.SINGLE
    publishers: int = 1
    """How many independent publishers give it."""
    standing: Standing | None = None
    verified: bool = False
    agreement: Id | None = None
    """The earliest of the current claims that say the same, which may be this one."""
    topic: str | None = None
    """An opaque key, shared by the claims that could agree or conflict with it."""
    disagreements: tuple[Disagreement, ...] = ()
    about: StringSet = ()
    """The entities with which its mentions are now identified."""
    moved_to: Passage | None = None
    """Its passage in the present version of the text, where that is not the one it cites."""
    relocated: str | None = None
    """Where its record stands in the present file, where that is not where it stood."""
    unanchored: bool = False
    """Its words cannot be shown in the present text of its source."""
    result_changed: bool = False
    """Its calculation no longer gave its result when it was last run again."""
