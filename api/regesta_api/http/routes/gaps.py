"""Searches that found nothing."""

from fastapi import APIRouter

from regesta.model.base import Id, Value
from regesta.model.gaps import Finder, GapCounts, GapDraft, GapStatus, GapView
from regesta.model.views import Listing, Receipt
from regesta.project.gaps import GapReceipt
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api/gaps", tags=["gaps"])


class ClosingRequest(Value):
    claim: Id
    by: Finder | None = None
    """By default `person` if the claim is a testimony, and otherwise `search`."""


@router.get("")
def list_gaps(
    project: Caller,
    status: GapStatus | None = None,
    closed_by: Finder | None = None,
    entity: str | None = None,
    offset: Offset = 0,
    limit: Limit = PAGE,
) -> Listing[GapView]:
    """Oldest first."""
    return project.gaps.list(
        status=status, closed_by=closed_by, entity=entity, offset=offset, limit=limit
    )


@router.post("", status_code=201)
def create_gap(project: Caller, draft: GapDraft) -> GapReceipt:
    return project.gaps.create(draft)


@router.get("/counts")
def count_gaps(project: Caller) -> GapCounts:
    """By how they ended."""
    return project.gaps.counts()


@router.get("/{id}")
def get_gap(project: Caller, id: str) -> GapView:
    return project.gaps.get(id)


@router.patch("/{id}")
def change_gap(project: Caller, id: str, changes: GapDraft) -> GapReceipt:
    return project.gaps.change(id, changes)


@router.post("/{id}/close")
def close_gap(project: Caller, id: str, closing: ClosingRequest) -> GapReceipt:
    """Close it with the claim that answers it."""
    return project.gaps.close(id, closing.claim, by=closing.by)


@router.post("/{id}/reopen")
def reopen_gap(project: Caller, id: str) -> GapReceipt:
    return project.gaps.reopen(id)


@router.delete("/{id}")
def delete_gap(project: Caller, id: str) -> Receipt:
    return project.gaps.delete(id)
