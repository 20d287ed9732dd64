"""The list of sources, a source's page, its images and its lines."""

from collections.abc import Iterator, Sequence

from fastapi import Response

from regesta.errors import InvalidError
from regesta.model.entries import Entry, EntryOptions, Genre
from regesta.model.interpretation import InterpretationView
from regesta.model.sources import SourceDetails, Text
from regesta.model.views import ClaimView
from regesta.project.mentions import Occurrence
from regesta_api.web.forms import Filter, invalid
from regesta_api.web.pages.entities import recent_history
from regesta_api.web.transcripts import Mark, opening, stretch
from regesta_api.web.visits import PAGE, Member, Offset, Reader, page_router

router = page_router()

_KEPT = {"Cache-Control": "private, max-age=3600"}


@router.get("/sources")
def list_sources(
    visit: Reader, collection: str = "", language: str = "", offset: Offset = 0
) -> Response:
    sources = visit.project.sources
    found = sources.list(
        collection=collection or None, language=language or None, offset=offset, limit=PAGE
    )
    return visit.page(
        "sources.html",
        sources=found,
        collections=sources.collections(),
        collection=collection,
        language=language,
    )


@router.get("/sources/{id}")
def show_source(
    visit: Reader,
    id: str,
    at: Offset = 0,
    start: Filter[int] = None,
    end: Filter[int] = None,
    offset: Offset = 0,
) -> Response:
    project = visit.project
    source = project.sources.get(id)
    readings = project.interpretations.list(source=id).items if visit.account else ()
    shown, names, listing = None, [], None
    if source.text:
        text, names = project.sources.text(id), [*project.mentions.occurrences(id)]
        lit = stretch(start, end)
        bare = opening(source, text, at=at, lit=lit)
        claims = project.mentions.claims(id, bare.start, bare.end)
        names = [each for each in names if bare.start <= each.start < bare.end]
        shown = opening(source, text, at=at, lit=lit, marks=_marks(text, claims, names, readings))
    else:
        listing = project.claims.list(source=id, offset=offset, limit=PAGE)
        claims = listing.items
    whole = shown.earlier is None and shown.later is None if shown else False
    regest: Entry | None
    if whole or (listing and listing.total <= PAGE):
        regest = project.entries.of_sources([id], EntryOptions(genre=Genre.REGEST))
    else:
        regest = project.entries.render([claim.id for claim in claims]) if claims else None
    return visit.page(
        "source.html",
        source=source,
        opening=shown,
        regest=regest,
        claims=claims,
        listing=listing,
        names=sorted({n.entity.id: n.entity for n in names}.values(), key=lambda e: e.sort_key),
        interpretations=readings,
        history=recent_history(visit, id) if whole else [],
    )


def _marks(
    text: Text,
    claims: Sequence[ClaimView],
    names: Sequence[Occurrence],
    readings: Sequence[InterpretationView],
) -> Iterator[Mark]:
    for name in names:
        yield Mark(name.start, name.end, "mention", name.entity.id)
    passages = {claim.id: claim.passage for claim in claims}
    for claim, at in passages.items():
        if at and at.text == text.id:
            yield Mark(at.start, at.end, "claim", claim)
    for each in readings:
        at = each.moved_to or each.passage or passages.get(each.claim or "")
        if at and at.text == text.id and not each.unanchored:
            yield Mark(at.start, at.end, "interpretation", each.id)


@router.post("/sources/{id}/describe")
def describe(visit: Member, id: str) -> Response:
    project, typed = visit.project, visit.form.text("date")
    date = project.sources.get(id).date
    if typed != ((date.text or date.edtf) if date else ""):
        try:
            calendar = date.calendar if date else None
            date = project.vocabulary.read_date(typed, calendar=calendar) if typed else None
        except InvalidError as error:
            raise invalid("date", str(error)) from error
    return visit.done(project.sources.describe(id, visit.form.build(SourceDetails, date=date)))


@router.get("/sources/{id}/pages/{number}/image")
def page_image(visit: Reader, id: str, number: int) -> Response:
    picture = visit.project.readings.page_image(id, number)
    return Response(picture.data, media_type=picture.media_type, headers=_KEPT)


@router.get("/sources/{id}/lines")
def list_lines(visit: Member, id: str, offset: Offset = 0) -> Response:
    lines = visit.project.readings.lines(id, offset=offset, limit=PAGE)
    sources = visit.project.sources
    return visit.page("lines.html", source=sources.get(id), text=sources.text(id), lines=lines)


@router.post("/sources/{id}/lines")
def add_reading(visit: Member, id: str) -> Response:
    form = visit.form
    return visit.done(visit.project.readings.add(id, form.needed("line"), form.needed("content")))


@router.post("/readings/{id}/choose")
def choose_reading(visit: Member, id: str) -> Response:
    return visit.done(visit.project.readings.choose(id))
