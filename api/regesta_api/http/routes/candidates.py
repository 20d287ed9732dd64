"""Entities that may be one and the same."""

from fastapi import APIRouter

from regesta.model.base import Value
from regesta.model.identity import Answer, EntityType
from regesta.model.views import Listing, Receipt
from regesta.project.candidates import Candidate
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api", tags=["entities"])


class AnswerRequest(Value):
    answer: Answer
    note: str | None = None


@router.get("/candidates")
def list_candidates(
    project: Caller,
    type: EntityType | None = None,
    answered: bool = False,
    offset: Offset = 0,
    limit: Limit = PAGE,
) -> Listing[Candidate]:
    """The pairs that nobody has answered, the most alike in name first."""
    return project.candidates.list(type=type, answered=answered, offset=offset, limit=limit)


@router.get("/entities/{id}/candidates")
def list_entity_candidates(
    project: Caller, id: str, answered: bool = False, offset: Offset = 0, limit: Limit = PAGE
) -> Listing[Candidate]:
    """Those who may be this entity, in the order of their evidence."""
    return project.candidates.list(entity=id, answered=answered, offset=offset, limit=limit)


@router.get("/entities/{id}/candidates/{other}")
def compare_entities(project: Caller, id: str, other: str) -> Candidate:
    """The evidence about any two entities, however unlike their names."""
    return project.candidates.compare(id, other)


@router.post("/entities/{id}/candidates/{other}/answer")
def answer_candidate(project: Caller, id: str, other: str, request: AnswerRequest) -> Receipt:
    """Say whether the two are one. With `same`, the first is merged into the other."""
    return project.candidates.answer(id, other, request.answer, note=request.note)
