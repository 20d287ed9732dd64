"""Stage 3. Which statements share a sentence, and which sentences share a paragraph."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from regesta.model.claims import Slot
from regesta.model.grounding import RecordCitation
from regesta.model.states import SourceState
from regesta.model.vocabulary import Recurrence
from regesta.render.citations import document_lead
from regesta.render.dossier import Page
from regesta.render.order import Section
from regesta.render.statement import PLACE, Party, Statement, Voice
from regesta.render.voice import is_long, tally_voice, voiced

MANY = 3
"""So many like appearances become one sentence with a count."""
_PARAGRAPH = 9
_LIST = 12


class Shape(Enum):
    SINGLE = auto()
    TALLY = auto()
    DISPUTE = auto()


@dataclass(frozen=True, slots=True)
class Message:
    """What one sentence is to say."""

    statements: tuple[Statement, ...]
    shape: Shape = Shape.SINGLE
    voice: Voice | None = None
    """A tally's wording."""


@dataclass
class Paragraph:
    heading: str | None = None
    lead: str | None = None
    source: SourceState | None = None
    messages: list[Message] = field(default_factory=list)


def aggregate(sections: list[Section], page: Page, *, merge: bool = True) -> list[Paragraph]:
    """Nothing is joined across sections, languages or stances."""
    paragraphs: list[Paragraph] = []
    for section in sections:
        if merge:
            messages = _tallies(_disputes(_with_objects_joined(section.statements, page)), page)
        else:
            messages = [Message((statement,)) for statement in section.statements]
        paragraphs += _paragraphs(section, messages, page)
    return paragraphs


def _recurs(statement: Statement, page: Page) -> bool:
    kind = page.vocabulary.kinds.get(statement.lead.kind)
    return kind is None or kind.recurrence is Recurrence.RECURRING


def _wording(statement: Statement) -> tuple[object, ...]:
    lead = statement.lead
    said = (lead.kind, lead.lemma, lead.content, lead.amount, lead.text)
    return *said, statement.stance, statement.is_weak, lead.doubt


def _with_objects_joined(statements: list[Statement], page: Page) -> list[Statement]:
    """ "Sold the mine" and "sold two houses" become "sold the mine and two houses"."""
    kept: list[Statement] = []
    open_lists: dict[object, int] = {}
    for statement in statements:
        key = _list_key(statement, page)
        index = open_lists.get(key) if key else None
        if index is not None and (merged := _merged(kept[index], statement, page)):
            kept[index] = merged
        else:
            open_lists[key] = len(kept)
            kept.append(statement)
    return kept


def _listable(statement: Statement, party: Party, page: Page) -> bool:
    voice = statement.voice
    if voice is None or party in voice.subject or statement.lead.negated or statement.lead.amount:
        return False
    if statement.lead.kind == "parentage":
        # Parents are listed for a child, and children for a parent, but not a parent's partners.
        return party.role != PLACE and "child" in (party.role, voice.subject[0].role)
    return party.slot is Slot.OBJECT and _recurs(statement, page) and not is_long([party])


def _list_key(statement: Statement, page: Page) -> object:
    lead, voice = statement.lead, statement.voice
    if voice is None:
        return lead.language, lead.source_id, lead.text or lead.quote, _force(statement)
    if not statement.stands_alone:
        return None
    fixed = frozenset(
        (party.role, party.key, party.preposition)
        for party in statement.parties
        if not _listable(statement, party, page)
    )
    # Undated happenings belong together only if one document, or one row of it, tells of both.
    locator = lead.grounding.locator if isinstance(lead.grounding, RecordCitation) else None
    occasion: object = _recurs(statement, page) and (lead.source_id or lead.id, locator)
    if lead.date:
        occasion = lead.date.edtf, lead.date.calendar
    terms = () if lead.kind == "parentage" else statement.terms
    return _wording(statement), voice.lemma, voice.subject[0].key, fixed, terms, occasion


def _force(statement: Statement) -> object:
    return statement.is_doubted, statement.is_judgement, statement.lead.first_person


def _merged(first: Statement, second: Statement, page: Page) -> Statement | None:
    claims = first.claims + second.claims
    first = replace(first, told=first.told + second.told)
    if first.voice is None:
        return replace(first, claims=claims)
    present = {party.key for party in first.parties}
    added = tuple(party for party in second.parties if party.key not in present)
    listed = [party for party in first.parties if _listable(first, party, page)]
    if added and not (0 < len(listed) < _LIST and _alike(first, listed[0], added[0])):
        return None
    if not added and len(second.parties) != len(first.parties):
        return None
    terms = first.terms if first.terms == second.terms else ()
    merged = voiced(replace(first, claims=claims, parties=first.parties + added, terms=terms), page)
    return merged if merged.voice and merged.voice.subject == first.voice.subject else None


def _alike(statement: Statement, one: Party, other: Party) -> bool:
    """A list of goods does not run on into people, nor into phrases with another preposition."""
    same = (one.role, one.preposition, one.is_person) == (
        other.role,
        other.preposition,
        other.is_person,
    )
    return same or statement.lead.kind == "parentage"


def _disputes(statements: list[Statement]) -> list[Message]:
    """Statements that stand against each other go side by side, where the first of them stood."""
    holder = {
        claim.id: index
        for index, one in enumerate(statements)
        if one.voice and not one.further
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


def _tallies(messages: list[Message], page: Page) -> list[Message]:
    groups: dict[object, list[int]] = defaultdict(list)
    voices: dict[object, Voice] = {}
    for index, message in enumerate(messages):
        one = message.statements[0]
        if message.shape is Shape.SINGLE and (found := _tally_key(one, page)):
            groups[found[0]].append(index)
            voices.setdefault(*found)
    result: dict[int, Message] = dict(enumerate(messages))
    for key, members in groups.items():
        statements = tuple(messages[index].statements[0] for index in members)
        if len(members) >= MANY and len({_occasion(one) for one in statements}) == len(members):
            for index in members[1:]:
                del result[index]
            result[members[0]] = Message(statements, Shape.TALLY, voices[key])
    return list(result.values())


def _occasion(statement: Statement) -> object:
    """Claims are counted as separate occasions only where this tells them apart."""
    lead = statement.lead
    locator = lead.grounding.locator if isinstance(lead.grounding, RecordCitation) else None
    return lead.source_id, locator, lead.date and lead.date.edtf


def _tally_key(statement: Statement, page: Page) -> tuple[object, Voice] | None:
    voice, lead = statement.voice, statement.lead
    if voice is None or not statement.is_plain or not statement.stands_alone or lead.content:
        return None
    force = statement.stance, statement.is_weak, lead.doubt, lead.date is None
    if general := tally_voice(statement, page):
        return (force, general.lemma, general.tokens, general.closing), general
    if not (lead.date and _recurs(statement, page)):
        return None
    cast = frozenset((p.role, p.key, p.preposition) for p in statement.parties if p.role != PLACE)
    unplaced = voiced(
        replace(statement, parties=tuple(p for p in statement.parties if p.role != PLACE)), page
    )
    key = force, _wording(statement), statement.terms, cast
    return (key, unplaced.voice) if unplaced.voice else None


def _paragraphs(section: Section, messages: list[Message], page: Page) -> list[Paragraph]:
    """Undated happenings get a paragraph for each document, led by that document's date.

    Run on after a dated sentence, they would seem to share its date.
    """
    paragraphs = [Paragraph(section.heading, source=section.source)]
    previous: SourceState | None = None
    for message in messages:
        one, current = message.statements[0], paragraphs[-1]
        source = one.lead.source
        moved_on = source is None or previous is None or source.id != previous.id
        if section.source is None and moved_on and not one.further:
            adrift = one.date is None and (_recurs(one, page) or current.lead is not None)
            again = (
                current.source is not None
                and source is not None
                and current.source.date == source.date
            )
            lead = (
                document_lead(source, page, again=again)
                if adrift and _one_source(message)
                else None
            )
            if current.messages and (lead or current.lead or len(current.messages) >= _PARAGRAPH):
                paragraphs.append(current := Paragraph())
            if lead:
                current.lead, current.source = lead, source
        elif len(current.messages) >= 2 * _PARAGRAPH and not one.further:
            paragraphs.append(current := Paragraph(source=current.source))
        current.messages.append(message)
        previous = source
    return paragraphs


def _one_source(message: Message) -> bool:
    return len({one.lead.source_id for one in message.statements}) == 1
