"""Sources, their texts and mentions, and collections."""

from fastapi import APIRouter

from regesta.model.base import Language, Value, Words
from regesta.model.sources import Collection, SourceDetails, Text
from regesta.model.states import SourceState
from regesta.model.views import Listing
from regesta.project.entities import MentionView
from regesta.project.sources import CollectionReceipt, SourceReceipt
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api", tags=["sources"])


class NewSource(SourceDetails):
    text: str


class NewCollection(Value):
    name: Words
    languages: tuple[Language, ...] = ()


@router.get("/sources")
def list_sources(
    project: Caller,
    collection: str | None = None,
    language: str | None = None,
    offset: Offset = 0,
    limit: Limit = PAGE,
) -> Listing[SourceState]:
    return project.sources.list(
        collection=collection, language=language, offset=offset, limit=limit
    )


@router.post("/sources", status_code=201)
def create_source(project: Caller, source: NewSource) -> SourceReceipt:
    """Record a source from its text."""
    details = SourceDetails(**{field: value for field, value in source if field != "text"})
    return project.sources.create(source.text, details)


@router.get("/sources/{id}")
def get_source(project: Caller, id: str) -> SourceState:
    return project.sources.get(id)


@router.patch("/sources/{id}")
def describe_source(project: Caller, id: str, changes: SourceDetails) -> SourceReceipt:
    """Change the details given. `null` clears one."""
    return project.sources.describe(id, changes)


@router.get("/sources/{id}/text")
def get_text(project: Caller, id: str, version: str | None = None) -> Text:
    """The text that counts, or an earlier version."""
    return project.sources.text(id, version=version)


@router.get("/sources/{id}/mentions")
def list_source_mentions(
    project: Caller, id: str, offset: Offset = 0, limit: Limit = PAGE
) -> Listing[MentionView]:
    return project.sources.mentions(id, offset=offset, limit=limit)


@router.get("/collections")
def list_collections(project: Caller) -> tuple[Collection, ...]:
    return project.sources.collections()


@router.post("/collections", status_code=201)
def create_collection(project: Caller, collection: NewCollection) -> CollectionReceipt:
    return project.sources.create_collection(collection.name, languages=collection.languages)
