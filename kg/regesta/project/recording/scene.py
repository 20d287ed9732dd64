"""The source in which mentions and claims are being recorded."""

from dataclasses import dataclass
from functools import cached_property

from regesta.model.base import Id
from regesta.model.calendars import Calendar
from regesta.model.identity import Mention
from regesta.model.sources import Description, Source, Text
from regesta.store.snapshot import Snapshot


@dataclass
class Scene:
    """A source as a transaction sees it. With no source, what is said has no document."""

    snapshot: Snapshot
    source: Id | None
    language: str | None
    calendar: Calendar | None = None

    @classmethod
    def of(cls, snapshot: Snapshot, source: Id | None) -> "Scene":
        if source is None:
            return cls(snapshot, None, None)
        snapshot.get(Source, source)
        description = snapshot.latest(Description, "source", [source]).get(source)
        if description is None:
            return cls(snapshot, source, None)
        return cls(snapshot, source, description.language, description.calendar)

    @cached_property
    def text(self) -> Text | None:
        """The version that counts."""
        versions = self.snapshot.find_ids(Text, "source", filter(None, [self.source]))
        latest = max(self.snapshot.live(versions), default=None)
        return self.snapshot.get(Text, latest) if latest else None

    @cached_property
    def mentions(self) -> list[Mention]:
        """Its mentions so far. Whoever records another adds it here."""
        return self.snapshot.find(Mention, "source", filter(None, [self.source]))
