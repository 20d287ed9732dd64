"""Making a mention of selected words."""

from fastapi import Response

from regesta.model.identity import EntityType
from regesta_api.web.selections import selected
from regesta_api.web.transcripts import opening
from regesta_api.web.visits import Member, page_router

router = page_router()


@router.get("/new/mention")
def new_mention(visit: Member, source: str, start: int, end: int, text: str = "") -> Response:
    visit.require("contributor")
    sources, words = visit.project.sources, selected(visit.project, source, text, start, end)
    shown = opening(sources.get(source), sources.text(source), lit=(start, end))
    return visit.page("mention.html", words=words, opening=shown, types=EntityType)


@router.post("/new/mention")
def create_mention(visit: Member, source: str, start: int, end: int, text: str = "") -> Response:
    words, entity = selected(visit.project, source, text, start, end), visit.picked("entity")
    kind = None if entity else visit.form.choice("type", EntityType)
    receipt = visit.project.mentions.create(words, entity=entity, type=kind)
    return visit.done(receipt, visit.back_or(f"/sources/{source}"))
