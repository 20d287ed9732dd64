"""Statements that differ only in their objects become one, which keeps them all."""

from dataclasses import replace

from regesta.model.claims import Slot
from regesta.model.vocabulary import STATEMENT
from regesta.render.dossier import Page
from regesta.render.statement import PLACE, Party, Statement
from regesta.render.voice import is_long, voiced

_LIST = 12


def with_lists(statements: list[Statement], page: Page) -> list[Statement]:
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
    return party.slot is Slot.OBJECT and page.recurs(statement.lead.kind) and not is_long([party])


def _lists_terms(statement: Statement, page: Page) -> bool:
    """ "Was a bookseller and stationer"."""
    plain = not statement.lead.negated and len(statement.parties) == 1
    return plain and not page.recurs(statement.lead.kind)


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
    # A verb with no kind may mean two things: "made a complaint" and "made use".
    passage = lead.quote if lead.kind == STATEMENT else None
    occasion: object = page.recurs(lead.kind) and (statement.record, passage)
    if _lists_terms(statement, page):
        occasion = statement.record
    if lead.date:
        occasion = lead.date.edtf, lead.date.calendar
    terms = () if lead.kind == "parentage" or _lists_terms(statement, page) else statement.terms
    return statement.wording, voice.lemma, voice.subject[0].key, fixed, terms, occasion


def _force(statement: Statement) -> object:
    return statement.is_doubted, statement.stance, statement.lead.first_person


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
    terms = tuple(dict.fromkeys(first.terms + second.terms))
    if added and first.terms != second.terms:
        terms = ()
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
