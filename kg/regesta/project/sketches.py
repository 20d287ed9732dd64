"""What a life band and a network are drawn from."""

from regesta.evidence.sketch import Sketch, sketch
from regesta.model.base import Id
from regesta.model.identity import Mention
from regesta.model.states import SourceState
from regesta.project.lookup import standing_entity
from regesta.project.subject import Subject
from regesta.store.views import claim_views, claims_about, mentions_of


class Sketches(Subject):
    def get(self, entity: Id) -> Sketch:
        """When an entity is attested, and its kin and associates."""
        snapshot = self._read()
        own = standing_entity(snapshot, entity).id
        mentions = snapshot.many(Mention, mentions_of(snapshot, own)).values()
        # A register's date says nothing of when one of its rows was written.
        naming = (each.source for each in mentions if each.source and not each.scope)
        sources = snapshot.states(SourceState, naming).values()
        return sketch(own, claim_views(snapshot, claims_about(snapshot, own)), sources)
