"""Stage 3. Which statements share a sentence, and which sentences share a paragraph."""

from collections.abc import Iterator
from dataclasses import replace

from regesta.model.claims import Modality, Slot
from regesta.model.states import SourceState
from regesta.render.citations import document_lead
from regesta.render.dossier import Page
from regesta.render.lists import with_lists
from regesta.render.message import Message, Paragraph, Shape
from regesta.render.order import Section
from regesta.render.statement import Statement
from regesta.render.tallies import with_tallies

_PARAGRAPH = 9
_CHAIN = 3
_LINK_WORDS = 12


def aggregate(sections: list[Section], page: Page, *, merge: bool = True) -> list[Paragraph]:
    """Nothing is joined across sections, languages or stances."""
    paragraphs: list[Paragraph] = []
    for section in sections:
        if merge:
            messages = with_tallies(_disputes(with_lists(section.statements, page)), page)
            messages = _chains(messages, page)
        else:
            messages = [Message((statement,)) for statement in section.statements]
        paragraphs += _paragraphs(section, messages, page)
    return paragraphs


def _disputes(statements: list[Statement]) -> list[Message]:
    """Statements that stand against each other go side by side, where the first of them stood."""
    holder = {
        claim.id: index
        for index, one in enumerate(statements)
        if one.voice and not (one.further or one.is_authored)
        for claim in (*one.claims, *one.echoes)
    }
    messages, taken = [], set()
    for index, statement in enumerate(statements):
        if index in taken:
            continue
        group = [index]
        for member in group if statement.lead.id in holder and not statement.further else ():
            for other in _opponents(statements[member]):
                rival = holder.get(other, index)
                same = statements[rival].lead.language == statement.lead.language
                if same and rival not in group and rival not in taken:
                    group.append(rival)
        taken.update(group)
        shape = Shape.DISPUTE if len(group) > 1 else Shape.SINGLE
        messages.append(Message(tuple(statements[member] for member in sorted(group)), shape))
    return messages


def _opponents(statement: Statement) -> Iterator[str]:
    for claim in (*statement.claims, *statement.echoes):
        yield from (disagreement.other for disagreement in claim.disagreements)


def _chains(messages: list[Message], page: Page) -> list[Message]:
    """What one subject did on one occasion runs on: "sold a house, paid the tax and left"."""
    chained: list[Message] = []
    open_key = None
    for message in messages:
        one = message.statements[0]
        key = _chain_key(one, page) if message.shape is Shape.SINGLE else None
        if key and key == open_key and len(chained[-1].statements) < _CHAIN:
            chained[-1] = Message((*chained[-1].statements, one), Shape.CHAIN)
        else:
            chained.append(message)
        open_key = key if _can_lead_on(one) else None
    return chained


def _chain_key(one: Statement, page: Page) -> object:
    lead, voice = one.lead, one.voice
    stated = not lead.negated and lead.modality in (Modality.ASSERTED, Modality.REPORTED)
    if voice is None or voice.companions or not (stated and one.stands_alone):
        return None
    if lead.date and page.ends_with_date(one):
        return None
    occasion = (lead.date.edtf, lead.date.calendar) if lead.date else one.record
    # A sentence has one `role` and one `revoiced`, which must hold of all its claims.
    slots = {party.slot is Slot.SUBJECT for party in one.parties if party.is_(page.entity)}
    subject = [party.key for party in voice.subject]
    return subject, voice.revoiced, slots, one.stance, one.is_weak, lead.doubt, occasion


def _can_lead_on(one: Statement) -> bool:
    """After a clause, a list or a long phrase, "and paid" could be another's act."""
    rest = [party for party in one.parties if one.voice and party not in one.voice.subject]
    words = sum(len(party.text.split()) for party in rest)
    listed = len({party.role for party in rest}) < len(rest) or len(one.terms) > 1
    asides = bool(one.voice and one.voice.tokens and len(one.voice.extras) > 1)
    return not (one.lead.content or listed or asides) and words <= _LINK_WORDS


def _paragraphs(section: Section, messages: list[Message], page: Page) -> list[Paragraph]:
    """Undated happenings go in paragraphs of their own, each led by their documents' date.

    Run on after a dated sentence, they would seem to share its date.
    """
    paragraphs = [Paragraph(section.heading, source=section.source)]
    previous: SourceState | None = None
    for message in messages:
        one, current = message.statements[0], paragraphs[-1]
        source = one.lead.source
        moved_on = source is None or previous is None or source.id != previous.id
        if section.source is None and moved_on and not one.further:
            lead = document_lead(source, page) if _is_adrift(message, current, page) else None
            full = len(current.messages) >= _PARAGRAPH
            if (
                lead
                and current.lead
                and previous
                and source
                and previous.date == source.date
                and not full
            ):
                current.lead, current.source = document_lead(source, page, several=True), None
                message = replace(message, elsewhere=True)
            else:
                if current.messages and (lead or current.lead or full):
                    paragraphs.append(current := Paragraph())
                if lead:
                    current.lead, current.source = lead, source
        elif len(current.messages) >= 2 * _PARAGRAPH and not one.further:
            paragraphs.append(current := Paragraph(source=current.source))
        current.messages.append(message)
        previous = source
    return paragraphs


def _is_adrift(message: Message, paragraph: Paragraph, page: Page) -> bool:
    """It has only its document's date. A state, such as being someone's son, needs none."""
    statements = message.statements
    if statements[0].date or len({one.lead.source_id for one in statements}) > 1:
        return False
    return paragraph.lead is not None or any(page.recurs(one.lead.kind) for one in statements)
