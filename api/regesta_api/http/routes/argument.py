"""Chains, calculations and drafts."""

from fastapi import APIRouter, Response

from regesta.model.base import Id, Value
from regesta.model.chains import Chain, Flag, FlaggedClaim
from regesta.model.manuscripts import DraftReport, RenderedDraft
from regesta.model.views import Listing
from regesta.project.chains import Recalculated
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api", tags=["argument"])

_DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


class RecalculationRequest(Value):
    claims: tuple[Id, ...] = ()
    """By default, every calculation in force."""


class DraftRequest(Value):
    text: str
    """Markdown that cites claims as `[@id]`."""
    language: str | None = None
    """Of the endnotes. By default the draft's `lang`, or else the project's first language."""


@router.get("/claims/{id}/chain")
def get_chain(project: Caller, id: str) -> Chain:
    """The claim and all that it rests on, step by step. Its calculations are run afresh."""
    return project.chains.get(id)


@router.get("/chains")
def list_flagged_chains(
    project: Caller, flag: Flag | None = None, offset: Offset = 0, limit: Limit = PAGE
) -> Listing[FlaggedClaim]:
    """The claims in force whose chains reach no source, or rest on what no longer holds."""
    return project.chains.flagged(flag=flag, offset=offset, limit=limit)


@router.post("/recalculations")
def recalculate(project: Caller, request: RecalculationRequest | None = None) -> Recalculated:
    """Run calculations again, and record those whose results have changed."""
    return project.chains.recalculate(request.claims if request else ())


@router.post("/drafts/check")
def check_draft(project: Caller, draft: DraftRequest) -> DraftReport:
    """List the paragraphs that rest on nothing, or on claims in doubt. Nothing is stored."""
    return project.drafts.check(draft.text)


@router.post("/drafts/render")
def render_draft(project: Caller, draft: DraftRequest) -> RenderedDraft:
    """The draft as Markdown, with an endnote in place of each citation."""
    return project.drafts.render(draft.text, language=draft.language)


@router.post("/drafts/docx", response_class=Response, responses={200: {"content": {_DOCX: {}}}})
def render_draft_as_docx(project: Caller, draft: DraftRequest) -> Response:
    """The same as a Word document."""
    file = project.drafts.render_docx(draft.text, language=draft.language).docx
    headers = {"Content-Disposition": 'attachment; filename="draft.docx"'}
    return Response(file, media_type=_DOCX, headers=headers)
