"""Verdicts, and what people do about them."""

from fastapi import APIRouter

from regesta.model.base import Trust, Value, Words
from regesta.model.verdicts import Layer, Outcome, VerdictDraft, VerdictView
from regesta.model.views import Listing
from regesta.project.claims import Preview
from regesta.project.verdicts import TakingReceipt, VerdictReceipt
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api/verdicts", tags=["checks"])


class VerdictNoteRequest(Value):
    note: Words


class SetAsideRequest(Value):
    reasons: Words


class TakeRequest(Value):
    verdicts: tuple[str, ...]


@router.get("")
def list_verdicts(
    project: Caller,
    target: str | None = None,
    layer: Layer | None = None,
    outcome: Outcome | None = None,
    trust: Trust | None = None,
    run: str | None = None,
    waiting: bool = False,
    offset: Offset = 0,
    limit: Limit = PAGE,
) -> Listing[VerdictView]:
    """Oldest first. With `waiting`, the corrections that can still be taken."""
    return project.verdicts.list(
        target=target,
        layer=layer,
        outcome=outcome,
        trust=trust,
        run=run,
        waiting=waiting,
        offset=offset,
        limit=limit,
    )


@router.post("", status_code=201)
def give_verdict(project: Caller, draft: VerdictDraft) -> VerdictReceipt:
    """Record a verdict under the token's name. An agent's has a model's trust."""
    return project.verdicts.give(draft)


@router.post("/take")
def take_corrections(project: Caller, request: TakeRequest) -> TakingReceipt:
    """Take several corrections in one action."""
    return project.verdicts.take(request.verdicts)


@router.get("/{id}")
def get_verdict(project: Caller, id: str) -> VerdictView:
    return project.verdicts.get(id)


@router.post("/{id}/take")
def take_correction(project: Caller, id: str) -> TakingReceipt:
    """Make the change that the verdict proposes, as a person's action that names it."""
    return project.verdicts.take([id])


@router.post("/{id}/take/preview")
def preview_taking(project: Caller, id: str) -> Preview:
    """Say whose entries the correction of a claim would change, and store nothing."""
    return project.verdicts.preview(id)


@router.post("/{id}/notes", status_code=201)
def note_verdict(project: Caller, id: str, request: VerdictNoteRequest) -> VerdictReceipt:
    """The outcome stands."""
    return project.verdicts.note(id, request.note)


@router.post("/{id}/set-aside")
def set_verdict_aside(project: Caller, id: str, request: SetAsideRequest) -> VerdictReceipt:
    """A curator decides that a model's verdict is not to count. It stays visible."""
    return project.verdicts.set_aside(id, request.reasons)
