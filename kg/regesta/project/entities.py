"""Reading entities, and deciding who is who."""

from collections.abc import Sequence

from regesta.errors import ConflictError, InvalidError, NotFoundError
from regesta.model.base import Id, Trust
from regesta.model.identity import (
    AuthorityLink,
    Basis,
    Entity,
    EntityDetails,
    EntityEdit,
    EntityType,
    Identification,
    Mention,
    Merge,
)
from regesta.model.labels import Curation
from regesta.model.provenance import Actor
from regesta.model.states import EntityState, SourceState
from regesta.model.views import EntityView, Listing, Receipt
from regesta.project import lookup
from regesta.project.subject import Subject, listing, receipt
from regesta.store.identities import families
from regesta.store.snapshot import Snapshot
from regesta.store.transaction import Transaction
from regesta.store.views import entities_of, entity_views, mentions_of


class MentionView(Mention):
    """A mention, with who it now is and on whose word."""

    entity: Id
    basis: Basis
    identified_by: str
    trust: Trust
    reference: str | None
    """How its source is cited."""


class EntityReceipt(Receipt):
    entity: EntityView


class Entities(Subject):
    def list(
        self,
        *,
        type: EntityType | None = None,
        curation: Curation | None = None,
        named: bool | None = None,
        most_mentioned: bool = False,
        offset: int = 0,
        limit: int | None = None,
    ) -> Listing[EntityView]:
        """Entities by name, or most mentioned first. Merged and rejected ones only if asked for."""
        snapshot = self._read()
        return self._listed(
            "entities",
            lambda page: entity_views(snapshot, page),
            offset,
            limit,
            type=type and EntityType(type),
            curation=curation and Curation(curation),
            named=named,
            most_mentioned=most_mentioned,
            shown=None if curation else True,
        )

    def get(self, entity: Id) -> EntityView:
        """The entity for which an id now stands, after any merges."""
        snapshot = self._read()
        return entity_views(snapshot, [lookup.standing_entity(snapshot, entity).id])[0]

    def find(self, name_or_id: str, *, type: EntityType | None = None) -> EntityView:
        """The one entity that a name or an id means. The error lists near or rival names."""
        return self.get(lookup.entity_named(self._read(), name_or_id, type).id)

    def mentions(
        self, entity: Id, *, offset: int = 0, limit: int | None = None
    ) -> Listing[MentionView]:
        snapshot = self._read()
        found = mentions_of(snapshot, lookup.standing_entity(snapshot, entity).id)
        return listing(found, lambda page: mention_views(snapshot, page), offset, limit)

    def absorbed(self, entity: Id) -> tuple[EntityState, ...]:
        """The entities that were merged into this one, and could be unmerged."""
        snapshot = self._read()
        own = lookup.standing_entity(snapshot, entity).id
        others = sorted(set(families(snapshot, [own])[own]) - {own})
        return tuple(snapshot.states(EntityState, others).values())

    def merge(self, entity: Id, into: Id, *, note: str | None = None) -> EntityReceipt:
        """Say that one entity is another. No claim changes, and the first id goes on resolving."""
        with self._decide("entity.merge") as tx:
            record_merge(tx, entity, into, note)
        return self._receipt(tx, into)

    def unmerge(self, entity: Id, *, note: str | None = None) -> EntityReceipt:
        """Take back the merge of an entity, whatever has been done since."""
        with self._decide("entity.unmerge") as tx:
            state = lookup.entity_state(tx, entity)
            merge = tx.latest(Merge, "entity", [entity]).get(entity)
            if merge is None:
                raise ConflictError(f"{_shown(state)} is not merged into another entity.")
            tx.withdraw([merge.id], note or None)
            tx.summary = f"Unmerged {_shown(state)} from {merge.into}"
        return self._receipt(tx, entity)

    def split(self, entity: Id, mentions: Sequence[Id], *, into: Id | None = None) -> EntityReceipt:
        """Move some of an entity's mentions to another entity, or to a new one."""
        with self._decide("entity.split") as tx:
            state = lookup.current_entity(tx, entity)
            moving = [tx.get(Mention, mention) for mention in dict.fromkeys(mentions)]
            own = set(mentions_of(tx, entity))
            if not moving:
                raise InvalidError("Name the mentions to move.")
            if foreign := [mention.id for mention in moving if mention.id not in own]:
                raise ConflictError(f"{_shown(state)} has no mention {', '.join(foreign)}.")
            if into:
                _require_alike(state, lookup.current_entity(tx, into))
            elif len(moving) == len(own):
                raise ConflictError(f"Those are all the mentions of {_shown(state)}: leave it one.")
            else:
                fullest = max((mention.name for mention in moving), key=len)
                into = tx.add(Entity, name=fullest, type=state.type).id
            for mention in moving:
                tx.add(Identification, mention=mention.id, entity=into, basis=Basis.SPLIT)
            moved = ", ".join(sorted({mention.name for mention in moving}))
            tx.summary = f"Split {len(moving)} of {_shown(state)} ({moved}) off to {into}"
        return self._receipt(tx, into)

    def edit(self, entity: Id, details: EntityDetails, *, note: str | None = None) -> EntityReceipt:
        """Rename or retype an entity, or give its short name, its sort form or its sex."""
        with self._decide("entity.edit") as tx:
            record_edit(tx, entity, details, note)
        return self._receipt(tx, entity)

    def link(self, entity: Id, iri: str) -> EntityReceipt:
        """Tie an entity to its record in an outside authority."""
        with self._decide("entity.link") as tx:
            state = lookup.current_entity(tx, entity)
            if not iri.startswith(("http://", "https://")):
                raise InvalidError(
                    f"{iri!r} is not a web address. Give the whole IRI, such as "
                    "http://www.wikidata.org/entity/Q42."
                )
            if iri not in state.links:
                tx.add(AuthorityLink, entity=entity, iri=iri)
            tx.summary = f"Linked {_shown(state)} to {iri}"
        return self._receipt(tx, entity)

    def unlink(self, entity: Id, iri: str) -> EntityReceipt:
        with self._decide("entity.unlink") as tx:
            state = lookup.current_entity(tx, entity)
            family = families(tx, [entity])[entity]
            links = [
                each.id for each in tx.find(AuthorityLink, "entity", family) if each.iri == iri
            ]
            if not links:
                raise NotFoundError(f"{_shown(state)} has no link to {iri}.")
            tx.withdraw(links)
            tx.summary = f"Unlinked {_shown(state)} from {iri}"
        return self._receipt(tx, entity)

    def _receipt(self, tx: Transaction, entity: Id) -> EntityReceipt:
        return EntityReceipt(**dict(receipt(tx)), entity=self.get(entity))


def record_merge(tx: Transaction, entity: Id, into: Id, note: str | None = None) -> None:
    """Add a merge to an action, or refuse it with the reason."""
    first, second = (lookup.current_entity(tx, each) for each in (entity, into))
    _require_alike(first, second)
    tx.add(Merge, entity=entity, into=into, note=note or None)
    tx.summary = f"Merged {_shown(first)} into {_shown(second)}"


def record_edit(
    tx: Transaction, entity: Id, details: EntityDetails, note: str | None = None
) -> None:
    """Add a change of an entity's details to an action."""
    state = lookup.current_entity(tx, entity)
    given = details.model_dump(exclude_none=True)
    if not given:
        raise InvalidError("Give a name, a short name, a sort key, a type or a sex.")
    tx.add(EntityEdit, entity=entity, note=note or None, **given)
    changes = ", ".join(f"{key.replace('_', ' ')} to “{value}”" for key, value in given.items())
    tx.summary = f"Changed {_shown(state)}: {changes}"


def mention_views(snapshot: Snapshot, mentions: Sequence[Id]) -> Sequence[MentionView]:
    records = snapshot.many(Mention, mentions)
    who = entities_of(snapshot, records)
    why = snapshot.latest(Identification, "mention", records)
    actors = snapshot.many(Actor, (each.actor for each in why.values()))
    sources = snapshot.states(SourceState, (m.source for m in records.values() if m.source))
    return [
        MentionView(
            **dict(mention),
            entity=who[key].id,
            basis=why[key].basis,
            identified_by=actors[why[key].actor].name,
            trust=why[key].trust,
            reference=sources[mention.source].cited_as if mention.source in sources else None,
        )
        for key, mention in records.items()
        if key in who and key in why
    ]


def _require_alike(first: EntityState, second: EntityState) -> None:
    if first.id == second.id:
        raise InvalidError(f"{_shown(first)} is named twice: give two different entities.")
    if first.type is not second.type:
        raise ConflictError(
            f"{_shown(first)} is a {first.type} and {_shown(second)} is a {second.type}. "
            "If one of the types is wrong, retype it first."
        )
    for each in (first, second):
        if each.curation is Curation.REJECTED:
            raise ConflictError(f"{_shown(each)} has been rejected. Mark it unreviewed first.")


def _shown(entity: EntityState) -> str:
    return f"{entity.name} ({entity.id})"
