"""Searching names and texts."""

from typing import Annotated

from fastapi import APIRouter, Query

from regesta.model.search import Hit, HitKind
from regesta.model.views import Listing
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api/search", tags=["search"])


@router.get("")
def search(
    project: Caller,
    q: Annotated[str, Query(description="Words that must all occur. None is an operator.")],
    kind: HitKind | None = None,
    offset: Offset = 0,
    limit: Limit = PAGE,
) -> Listing[Hit]:
    """Entities and then sources, whatever their accents and case."""
    return project.search.find(q, kind=kind, offset=offset, limit=limit)
