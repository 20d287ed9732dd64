"""Agreement, disagreement and standing."""

from fastapi import APIRouter

from regesta.model.base import Value, Words
from regesta.model.grounding import Quote
from regesta.model.labels import DisputeKind, Standing
from regesta.model.views import ClaimView, Listing, Receipt
from regesta.project.claims import ClaimReceipt
from regesta.project.evidence import Contention
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api", tags=["evidence"])


class StandingRequest(Value):
    standing: Standing


class AgreementRequest(Value):
    other: str
    note: str | None = None


class DisputeRequest(Value):
    other: str
    kind: DisputeKind
    note: Words


@router.get("/claims/{id}/agreement")
def get_agreement(project: Caller, id: str) -> tuple[ClaimView, ...]:
    """The claim, and all that say the same."""
    return project.evidence.agreement(id)


@router.post("/claims/{id}/agreement")
def agree(project: Caller, id: str, agreement: AgreementRequest) -> Receipt:
    """Say that another claim tells of the same thing."""
    return project.evidence.agree(id, agreement.other, note=agreement.note)


@router.post("/claims/{id}/sources", status_code=201)
def add_source_to_claim(project: Caller, id: str, quote: Quote) -> ClaimReceipt:
    """Cite another passage. It is recorded as a claim that agrees with this one."""
    return project.evidence.add_source(id, quote)


@router.post("/claims/{id}/standing")
def set_standing(project: Caller, id: str, standing: StandingRequest) -> Receipt:
    return project.evidence.set_standing(id, standing.standing)


@router.post("/claims/{id}/disagreements")
def dispute(project: Caller, id: str, dispute: DisputeRequest) -> Receipt:
    """Record that another claim disagrees with this one."""
    return project.evidence.dispute(id, dispute.other, dispute.kind, dispute.note)


@router.get("/disagreements")
def list_disagreements(
    project: Caller, entity: str | None = None, offset: Offset = 0, limit: Limit = PAGE
) -> Listing[Contention]:
    return project.evidence.disagreements(entity=entity, offset=offset, limit=limit)
