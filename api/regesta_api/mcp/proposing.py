"""Tools that propose claims. None of them decides anything."""

from typing import Annotated, Literal

from pydantic import Field

from regesta.model.base import Language
from regesta.model.claims import Doubt, Modality
from regesta.model.drafts import ClaimDraft, ParticipantDraft
from regesta.model.grounding import CalculationDraft, Judgement, Quote, Synthesis
from regesta.model.views import Receipt
from regesta.project.claims import ClaimReceipt
from regesta.project.project import Project
from regesta_api.mcp.parameters import EntityName, SourceName, entity_id, source_id

OwnWords = Annotated[str, Field(description="Your own sentence.")]
InLanguage = Annotated[Language | None, Field(description="The language of your sentence.")]


def propose_claim(
    project: Project,
    source: SourceName,
    quote: Annotated[str, Field(description="The source's exact words that bear the claim out.")],
    participants: Annotated[
        tuple[ParticipantDraft, ...],
        Field(description='Such as {"role": "subject", "text": "Ana Mena", "type": "person"}.'),
    ],
    verb: Annotated[str | None, Field(description="The verb as written.")] = None,
    kind: Annotated[str | None, Field(description="By default, that of the verb.")] = None,
    start: Annotated[
        int | None, Field(description="The quote's offset, if it is repeated.")
    ] = None,
    date: Annotated[str | None, Field(description="In EDTF, or in the source's words.")] = None,
    amount: Annotated[str | None, Field(description="A price or a sum, as written.")] = None,
    term: Annotated[
        str | None, Field(description="Its word for a kinship, trade or status.")
    ] = None,
    content: Annotated[str | None, Field(description="What was said or asked, as written.")] = None,
    negated: bool = False,
    modality: Modality = Modality.ASSERTED,
    doubt: Doubt | None = None,
) -> ClaimReceipt:
    """Record one thing that a source says. It is refused unless the quote is in the source.

    The roles subject, object, recipient, place and speaker fit any verb; `describe_project` lists
    the others. Leave `type` out for a phrase that names nobody, such as "two canoes".
    """
    cited = project.sources.find(source)
    draft = ClaimDraft(
        grounding=Quote(source=cited.id, quote=quote, start=start),
        participants=participants,
        verb=verb,
        kind=kind,
        date=project.vocabulary.read_date(date, calendar=cited.calendar) if date else None,
        amount=amount,
        term=term,
        content=content,
        negated=negated,
        modality=modality,
        doubt=doubt,
    )
    return project.claims.create(draft)


def propose_conclusion(
    project: Project,
    kind: Literal["synthesis", "judgement"],
    text: OwnWords,
    premises: Annotated[tuple[str, ...], Field(description="The ids of the claims it rests on.")],
    about: tuple[EntityName, ...] = (),
    doubt: Doubt | None = None,
    language: InLanguage = None,
) -> ClaimReceipt:
    """Record what claims say together (synthesis), or what you conclude from them (judgement)."""
    grounding = (Synthesis if kind == "synthesis" else Judgement)(premises=premises)
    whom = tuple(
        ParticipantDraft(role="subject", entity=entity_id(project, each)) for each in about
    )
    draft = ClaimDraft(
        text=text, grounding=grounding, participants=whom, doubt=doubt, language=language
    )
    return project.claims.create(draft)


def propose_calculation(
    project: Project, text: OwnWords, sparql: str, language: InLanguage = None
) -> ClaimReceipt:
    """Record a claim that rests on a SELECT or ASK query. Regesta runs it and saves the result."""
    grounding = CalculationDraft(query=sparql)
    return project.claims.create(ClaimDraft(text=text, grounding=grounding, language=language))


def promote_highlight(
    project: Project, source: SourceName, quote: str, start: int | None = None
) -> ClaimReceipt:
    """Record that a source says these exact words, and no more."""
    passage = Quote(source=source_id(project, source), quote=quote, start=start)
    return project.interpretations.promote_highlight(passage)


def undo(project: Project, action: str, reason: str | None = None) -> Receipt:
    """Take back an action of your own, by the `action` that its tool gave you."""
    return project.history.undo(action, reason=reason)


READ = ()
WRITE = (
    propose_claim,
    propose_conclusion,
    propose_calculation,
    promote_highlight,
    undo,
)
