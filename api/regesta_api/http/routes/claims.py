"""Claims, their correction and their curation."""

from typing import Literal

from fastapi import APIRouter

from regesta.model.base import Value
from regesta.model.drafts import ClaimDraft
from regesta.model.labels import Corroboration, Curation
from regesta.model.states import Status
from regesta.model.views import ClaimView, Listing, Receipt
from regesta.project.claims import ClaimReceipt, Preview
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api", tags=["claims"])


class CurationRequest(Value):
    state: Curation
    note: str | None = None


@router.get("/claims")
def list_claims(
    project: Caller,
    entity: str | None = None,
    source: str | None = None,
    kind: str | None = None,
    status: Status | Literal["all"] = Status.CURRENT,
    curation: Curation | None = None,
    corroboration: Corroboration | None = None,
    offset: Offset = 0,
    limit: Limit = PAGE,
) -> Listing[ClaimView]:
    """Oldest first."""
    return project.claims.list(
        entity=entity,
        source=source,
        kind=kind,
        status=status if isinstance(status, Status) else None,
        curation=curation,
        corroboration=corroboration,
        offset=offset,
        limit=limit,
    )


@router.post("/claims", status_code=201)
def create_claim(project: Caller, draft: ClaimDraft) -> ClaimReceipt:
    """Record a claim under the token's name. Its quote must be in its source."""
    return project.claims.create(draft)


@router.get("/claims/{id}")
def get_claim(project: Caller, id: str) -> ClaimView:
    """A claim of any status. One that was corrected names its successor in `superseded_by`."""
    return project.claims.get(id)


@router.post("/claims/{id}/correction", status_code=201)
def correct_claim(project: Caller, id: str, changes: ClaimDraft) -> ClaimReceipt:
    """Supersede the claim with one that differs in the fields given."""
    return project.claims.correct(id, changes)


@router.post("/claims/{id}/correction/preview")
def preview_correction(project: Caller, id: str, changes: ClaimDraft) -> Preview:
    """Say whose entries the correction would change, and store nothing."""
    return project.claims.preview(id, changes)


@router.post("/claims/{id}/curation")
def curate_claim(project: Caller, id: str, curation: CurationRequest) -> Receipt:
    return project.curation.set([project.claims.get(id).id], curation.state, note=curation.note)


@router.post("/entities/{id}/curation", tags=["entities"])
def curate_entity(project: Caller, id: str, curation: CurationRequest) -> Receipt:
    project.entities.get(id)
    return project.curation.set([id], curation.state, note=curation.note)
