"""Cards, check runs and episodes."""

from itertools import chain, islice

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from regesta.model.base import Value
from regesta.model.cards import Card
from regesta.model.endpoints import EndpointView
from regesta.model.jobs import CheckRequest, Job, Scope
from regesta.model.views import Listing, Receipt
from regesta.project.checks import SupportReport
from regesta.project.episodes import EpisodeView, training_lines
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api", tags=["checks"])

_JSON_LINES = "application/jsonl"


class SupportRequest(Value):
    scope: Scope = Scope()
    again: bool = False


@router.get("/checkers")
def list_checkers(project: Caller) -> tuple[EndpointView, ...]:
    """The models that `regesta.toml` names. No others can be used from here."""
    return project.checks.checkers()


@router.get("/cards/{id}")
def get_card(project: Caller, id: str) -> Card:
    """What a checker is shown of a reading, a claim or an entity."""
    return project.checks.card(id)


@router.post("/checks", status_code=202)
def start_check(project: Caller, request: CheckRequest) -> Job:
    """Start a job. Its verdicts are its models', whoever starts it."""
    return project.checks.start(request)


@router.post("/checks/support")
def check_support(project: Caller, request: SupportRequest) -> SupportReport:
    """Run the built-in check, which sets support and verifies nothing."""
    return project.checks.support(request.scope, again=request.again)


@router.get("/jobs")
def list_jobs(project: Caller, offset: Offset = 0, limit: Limit = PAGE) -> Listing[Job]:
    """Oldest first."""
    return project.jobs.list(offset=offset, limit=limit)


@router.get("/jobs/{id}")
def get_job(project: Caller, id: str) -> Job:
    return project.jobs.get(id)


@router.post("/jobs/{id}/stop")
def stop_job(project: Caller, id: str) -> Job:
    """What it has checked stays."""
    return project.jobs.stop(id)


@router.post("/jobs/{id}/resume", status_code=202)
def resume_job(project: Caller, id: str) -> Job:
    return project.jobs.resume(id)


@router.post("/jobs/{id}/undo")
def undo_job(project: Caller, id: str) -> Receipt:
    """Take back all that it wrote, in one action."""
    return project.jobs.undo(id)


@router.get("/episodes")
def list_episodes(
    project: Caller,
    run: str | None = None,
    target: str | None = None,
    unanswered: bool = False,
    offset: Offset = 0,
    limit: Limit = PAGE,
) -> Listing[EpisodeView]:
    """Calls to models, oldest first."""
    return project.episodes.list(
        run=run, target=target, unanswered=unanswered, offset=offset, limit=limit
    )


@router.get(
    "/episodes/export",
    response_class=StreamingResponse,
    responses={200: {"content": {_JSON_LINES: {}}}},
)
def export_episodes(project: Caller, run: str | None = None) -> StreamingResponse:
    """Episodes and people's corrections as JSON Lines, for training."""
    lines = training_lines(project.episodes, run)
    first = list(islice(lines, 1))  # A refusal must come before the status is sent.
    return StreamingResponse(chain(first, lines), media_type=_JSON_LINES)


@router.get("/episodes/{id}")
def get_episode(project: Caller, id: str) -> EpisodeView:
    return project.episodes.get(id)
