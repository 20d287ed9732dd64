"""Frameworks, interpretations, patterns and circles, and promotion to claims."""

from fastapi import APIRouter

from regesta.model.base import Value
from regesta.model.circles import CircleDraft, CircleView, MoveDraft
from regesta.model.drafts import ClaimDraft
from regesta.model.grounding import Quote
from regesta.model.interpretation import (
    Act,
    FrameworkDraft,
    FrameworkKind,
    FrameworkView,
    InterpretationDraft,
    InterpretationView,
    PatternDraft,
    PatternStatus,
    PatternView,
)
from regesta.model.views import Listing, Receipt
from regesta.project.circles import CircleReceipt
from regesta.project.claims import ClaimReceipt
from regesta.project.frameworks import FrameworkDeletion, FrameworkReceipt
from regesta.project.interpretations import InterpretationReceipt
from regesta.project.patterns import PatternReceipt
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api", tags=["interpretation"])


class HighlightRequest(Value):
    passage: Quote
    claim: ClaimDraft | None = None
    """Further fields of the claim, such as whom it names."""


class BacktrackRequest(Value):
    note: str | None = None


@router.get("/frameworks")
def list_frameworks(
    project: Caller,
    kind: FrameworkKind | None = None,
    retired: bool | None = None,
    offset: Offset = 0,
    limit: Limit = PAGE,
) -> Listing[FrameworkView]:
    """Oldest first."""
    return project.frameworks.list(kind=kind, retired=retired, offset=offset, limit=limit)


@router.post("/frameworks", status_code=201)
def create_framework(project: Caller, draft: FrameworkDraft) -> FrameworkReceipt:
    return project.frameworks.create(draft)


@router.get("/frameworks/{id}")
def get_framework(project: Caller, id: str) -> FrameworkView:
    return project.frameworks.get(id)


@router.patch("/frameworks/{id}")
def change_framework(project: Caller, id: str, changes: FrameworkDraft) -> FrameworkReceipt:
    return project.frameworks.change(id, changes)


@router.delete("/frameworks/{id}")
def delete_framework(project: Caller, id: str) -> FrameworkDeletion:
    """One that is in use is retired instead."""
    return project.frameworks.delete(id)


@router.get("/interpretations")
def list_interpretations(
    project: Caller,
    source: str | None = None,
    claim: str | None = None,
    framework: str | None = None,
    act: Act | None = None,
    relation: str | None = None,
    offset: Offset = 0,
    limit: Limit = PAGE,
) -> Listing[InterpretationView]:
    """Oldest first: the project's, or with `source` one document's."""
    return project.interpretations.list(
        source=source,
        claim=claim,
        framework=framework,
        act=act,
        relation=relation,
        offset=offset,
        limit=limit,
    )


@router.post("/interpretations", status_code=201)
def create_interpretation(project: Caller, draft: InterpretationDraft) -> InterpretationReceipt:
    return project.interpretations.create(draft)


@router.get("/interpretations/{id}")
def get_interpretation(project: Caller, id: str) -> InterpretationView:
    return project.interpretations.get(id)


@router.patch("/interpretations/{id}")
def change_interpretation(
    project: Caller, id: str, changes: InterpretationDraft
) -> InterpretationReceipt:
    return project.interpretations.change(id, changes)


@router.delete("/interpretations/{id}")
def delete_interpretation(project: Caller, id: str) -> Receipt:
    return project.interpretations.delete(id)


@router.post("/interpretations/{id}/promote", status_code=201)
def promote_interpretation(
    project: Caller, id: str, fields: ClaimDraft | None = None
) -> ClaimReceipt:
    """Make it a judgement of its author's. The body may give further fields of the claim."""
    return project.interpretations.promote(id, fields)


@router.post("/highlights/promote", status_code=201)
def promote_highlight(project: Caller, highlight: HighlightRequest) -> ClaimReceipt:
    """Make a claim that the source says these words, and no more."""
    return project.interpretations.promote_highlight(highlight.passage, highlight.claim)


@router.get("/patterns")
def list_patterns(
    project: Caller,
    source: str | None = None,
    claim: str | None = None,
    framework: str | None = None,
    status: PatternStatus | None = None,
    offset: Offset = 0,
    limit: Limit = PAGE,
) -> Listing[PatternView]:
    """Oldest first: the project's, or with `source` one document's."""
    return project.patterns.list(
        source=source, claim=claim, framework=framework, status=status, offset=offset, limit=limit
    )


@router.post("/patterns", status_code=201)
def create_pattern(project: Caller, draft: PatternDraft) -> PatternReceipt:
    return project.patterns.create(draft)


@router.get("/patterns/{id}")
def get_pattern(project: Caller, id: str) -> PatternView:
    return project.patterns.get(id)


@router.patch("/patterns/{id}")
def change_pattern(project: Caller, id: str, changes: PatternDraft) -> PatternReceipt:
    return project.patterns.change(id, changes)


@router.delete("/patterns/{id}")
def delete_pattern(project: Caller, id: str) -> Receipt:
    return project.patterns.delete(id)


@router.get("/circles")
def list_circles(
    project: Caller,
    source: str | None = None,
    framework: str | None = None,
    offset: Offset = 0,
    limit: Limit = PAGE,
) -> Listing[CircleView]:
    """Oldest first: the project's, or with `source` one document's."""
    return project.circles.list(source=source, framework=framework, offset=offset, limit=limit)


@router.post("/circles", status_code=201)
def create_circle(project: Caller, draft: CircleDraft) -> CircleReceipt:
    return project.circles.create(draft)


@router.get("/circles/{id}")
def get_circle(project: Caller, id: str) -> CircleView:
    return project.circles.get(id)


@router.patch("/circles/{id}")
def change_circle(project: Caller, id: str, changes: CircleDraft) -> CircleReceipt:
    return project.circles.change(id, changes)


@router.delete("/circles/{id}")
def delete_circle(project: Caller, id: str) -> Receipt:
    return project.circles.delete(id)


@router.post("/circles/{id}/navigate")
def navigate_circle(project: Caller, id: str, move: MoveDraft) -> CircleReceipt:
    """Move to a part or to a whole."""
    return project.circles.navigate(id, move)


@router.post("/circles/{id}/backtrack")
def backtrack_circle(
    project: Caller, id: str, request: BacktrackRequest | None = None
) -> CircleReceipt:
    """Return to where the reader stood before."""
    return project.circles.backtrack(id, note=request.note if request else None)
