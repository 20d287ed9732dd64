"""What the source pane and the card show for a claim."""

from dataclasses import dataclass

from regesta.model.base import Id
from regesta.model.views import ClaimView
from regesta.project.project import Project
from regesta.render.explanation import Explanation
from regesta_api.web.transcripts import Opening, opening


@dataclass(frozen=True)
class Behind:
    claim: ClaimView
    explanation: Explanation
    opening: Opening | None
    """Absent where the claim rests on no passage."""


def behind(project: Project, claim: Id) -> Behind:
    explanation = project.entries.explain_claim(claim)
    view = explanation.claims[0].claim
    return Behind(view, explanation, opening_of(project, view))


def opening_of(project: Project, claim: ClaimView) -> Opening | None:
    """Its source, with its passage lit if that can be vouched for in the present text."""
    if not (claim.source and claim.source.text and claim.grounding):
        return None
    if claim.grounding.kind != "passage":
        return None
    text, passage = project.sources.text(claim.source.id), claim.passage
    lit = (passage.start, passage.end) if passage and passage.text == text.id else None
    return opening(claim.source, text, lit=lit)
