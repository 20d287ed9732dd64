"""Reading a whole project a page at a time, so that no more than a page is in memory."""

from collections.abc import Iterator

from regesta.model.identity import Entity
from regesta.model.labels import Curation
from regesta.model.states import ClaimState, EntityState, Status
from regesta.model.views import ClaimView
from regesta.store.nodes import pages
from regesta.store.store import Store
from regesta.store.views import claim_views


def current_claims(store: Store) -> Iterator[ClaimView]:
    """The claims in force, oldest first."""
    for page in pages(sorted(store.read().find_ids(ClaimState, "status", [Status.CURRENT]))):
        yield from claim_views(store.read(), page)


def standing_entities(store: Store) -> Iterator[list[EntityState]]:
    """Pages of the entities that are mentioned, and neither merged away nor rejected."""
    gone = (Curation.MERGED, Curation.REJECTED)
    for page in pages(sorted(store.read().all_ids(Entity))):
        states = store.read().states(EntityState, page).values()
        yield [state for state in states if state.mentions and state.curation not in gone]
