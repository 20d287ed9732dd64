"""Entities, and decisions on who is who."""

from fastapi import APIRouter

from regesta.model.base import Iri, Value
from regesta.model.identity import EntityDetails, EntityType
from regesta.model.labels import Curation
from regesta.model.views import EntityView, Listing
from regesta.project.entities import EntityReceipt, MentionView
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api/entities", tags=["entities"])


class MergeRequest(Value):
    into: str
    note: str | None = None


class SplitRequest(Value):
    mentions: tuple[str, ...]
    into: str | None = None
    """Who they are. Left out, they are someone new."""


class LinkRequest(Value):
    iri: Iri


@router.get("")
def list_entities(
    project: Caller,
    type: EntityType | None = None,
    curation: Curation | None = None,
    named: bool | None = None,
    offset: Offset = 0,
    limit: Limit = PAGE,
) -> Listing[EntityView]:
    """In the order of their names. Merged and rejected ones only if `curation` asks for them."""
    return project.entities.list(
        type=type, curation=curation, named=named, offset=offset, limit=limit
    )


@router.get("/{id}")
def get_entity(project: Caller, id: str) -> EntityView:
    """The entity for which the id now stands. After a merge, its `id` is the other's."""
    return project.entities.get(id)


@router.patch("/{id}")
def edit_entity(project: Caller, id: str, details: EntityDetails) -> EntityReceipt:
    """Rename or retype it, or override its short name, its sort key or its sex."""
    return project.entities.edit(id, details)


@router.get("/{id}/mentions")
def list_entity_mentions(
    project: Caller, id: str, offset: Offset = 0, limit: Limit = PAGE
) -> Listing[MentionView]:
    return project.entities.mentions(id, offset=offset, limit=limit)


@router.post("/{id}/merge")
def merge_entity(project: Caller, id: str, merge: MergeRequest) -> EntityReceipt:
    return project.entities.merge(id, merge.into, note=merge.note)


@router.post("/{id}/unmerge")
def unmerge_entity(project: Caller, id: str) -> EntityReceipt:
    return project.entities.unmerge(id)


@router.post("/{id}/split")
def split_entity(project: Caller, id: str, split: SplitRequest) -> EntityReceipt:
    return project.entities.split(id, split.mentions, into=split.into)


@router.post("/{id}/links")
def link_entity(project: Caller, id: str, link: LinkRequest) -> EntityReceipt:
    """Tie it to its record in an outside authority."""
    return project.entities.link(id, link.iri)


@router.delete("/{id}/links")
def unlink_entity(project: Caller, id: str, iri: str) -> EntityReceipt:
    return project.entities.unlink(id, iri)
