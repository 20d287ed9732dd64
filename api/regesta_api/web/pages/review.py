"""The review queue, and the decisions and verdicts that can be given wherever a claim is shown."""

from typing import Any, Literal

from fastapi import Response

from regesta.model.labels import Curation
from regesta.model.verdicts import Layer, VerdictDraft, VerdictView
from regesta.project.project import Project
from regesta.project.review import Lane
from regesta_api.web.behind import behind
from regesta_api.web.forms import Filter
from regesta_api.web.transcripts import opening
from regesta_api.web.visits import Member, Offset, page_router

router = page_router()


@router.get("/review")
def review(
    visit: Member,
    lane: Filter[Lane | Literal["corrections"]] = None,
    entity: str = "",
    source: str = "",
    at: Offset = 0,
    made: str = "",
) -> Response:
    """One item at a time. What is decided leaves the queue, so `at` then names the next."""
    project = visit.project
    shown: dict[str, Any] = {"behind": None, "verdict": None, "line": None, "subject": None}
    if lane == "corrections":
        total = project.verdicts.list(waiting=True, limit=0).total
        at = max(min(at, total - 1), 0)
        for verdict in project.verdicts.list(waiting=True, offset=at, limit=1).items:
            shown |= {"verdict": verdict, **_target(project, verdict)}
    else:
        scope: dict[str, Any] = {"lane": lane, "entity": entity or None, "source": source or None}
        total = project.review.queue(**scope, limit=0).total
        at = max(min(at, total - 1), 0)
        queued = (claim.id for claim in project.review.queue(**scope, offset=at, limit=1).items)
        # A claim that was just corrected stays in view, so that it can be curated.
        if claim := made or next(queued, None):
            shown["behind"] = behind(project, claim)
    shown.setdefault("opening", shown["behind"] and shown["behind"].opening)
    return visit.page(
        "review.html",
        lane=lane,
        at=at,
        total=total,
        pinned=bool(made) and lane != "corrections",
        within=(entity and project.entities.get(entity).name)
        or (source and project.sources.get(source).cited_as),
        **shown,
    )


def _target(project: Project, verdict: VerdictView) -> dict[str, Any]:
    target = verdict.target or ""
    if verdict.layer is Layer.CLAIM:
        return {"behind": behind(project, target)}
    if verdict.layer is Layer.ENTITY:
        return {"subject": project.entities.get(target)}
    reading = project.readings.get(target)
    lines = project.readings.lines(reading.source).items
    line = next((each for each in lines if each.key == reading.line), None)
    source, text = project.sources.get(reading.source), project.sources.text(reading.source)
    lit = (line.start, line.end) if line else None
    return {"line": line, "text": text, "opening": opening(source, text, lit=lit)}


@router.post("/curate/{id}")
def curate(visit: Member, id: str) -> Response:
    return visit.done(visit.project.curation.set([id], visit.form.choice("state", Curation)))


@router.post("/verdicts")
def give_verdict(visit: Member) -> Response:
    form = visit.form
    proposed = (
        {form.needed("field"): form.text("value")} if form.text("outcome") == "correct" else {}
    )
    return visit.done(visit.project.verdicts.give(form.build(VerdictDraft, correction=proposed)))


@router.post("/verdicts/{id}/take")
def take_correction(visit: Member, id: str) -> Response:
    receipt = visit.project.verdicts.take([id])
    taken = receipt.verdicts[0]
    return visit.done(receipt, made=taken.taken if taken.layer is Layer.CLAIM else None)


@router.post("/verdicts/{id}/set-aside")
def set_aside(visit: Member, id: str) -> Response:
    return visit.done(visit.project.verdicts.set_aside(id, visit.form.needed("reasons")))


@router.post("/actions/{id}/undo")
def undo(visit: Member, id: str) -> Response:
    return visit.done(visit.project.history.undo(id))
