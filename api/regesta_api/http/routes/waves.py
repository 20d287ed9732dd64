"""Waves of research, and the snapshots of what they cite. No route fetches a page."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from regesta.intake.decoding import decode
from regesta.model.verdicts import Outcome
from regesta.model.views import Listing
from regesta.model.waves import WaveReport, WaveView
from regesta.model.web import Retrieval
from regesta.project.waves import WaveReceipt
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api", tags=["waves"])

_JSON = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}


async def _body(request: Request) -> bytes:
    """Unparsed, so that a fault is named by its entry as it is in a file."""
    return await request.body()


@router.get("/waves")
def list_waves(project: Caller, offset: Offset = 0, limit: Limit = PAGE) -> Listing[WaveView]:
    """Oldest first, by their own dates."""
    return project.waves.list(offset=offset, limit=limit)


@router.post("/waves", status_code=201, openapi_extra={"requestBody": _JSON})
def load_wave(project: Caller, body: Annotated[bytes, Depends(_body)]) -> WaveReceipt:
    """Load a wave, whole or not at all."""
    return project.waves.load(decode(body, "The wave"))


@router.get("/waves/{id}")
def get_wave(project: Caller, id: str) -> WaveReport:
    """By its id, its name or `latest`."""
    return project.waves.get(id)


@router.post("/waves/{id}/take")
def take_wave_corrections(project: Caller, id: str) -> WaveReceipt:
    """Take all its corrections that are waiting."""
    return project.waves.take(id)


@router.post("/waves/{id}/anchor")
def anchor_claims(project: Caller, id: str) -> WaveReceipt:
    """Tie its claims to their quotes in the snapshots that the project holds."""
    return project.waves.anchor(id)


@router.get("/scales")
def list_scales(project: Caller) -> dict[str, dict[str, Outcome]]:
    """The words in which a wave's verifier may answer."""
    return project.waves.scales()


@router.get("/sources/{id}/snapshots")
def list_snapshots(project: Caller, id: str) -> tuple[Retrieval, ...]:
    """When each version of a web page was fetched."""
    return project.web.snapshots(id)
