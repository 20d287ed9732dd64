"""Many like appearances become one sentence, with a count."""

from collections import defaultdict
from dataclasses import replace

from regesta.render.dossier import Page
from regesta.render.message import Message, Shape
from regesta.render.statement import PLACE, Statement, Voice
from regesta.render.voice import tally_voice, voiced

_MANY = 3


def with_tallies(messages: list[Message], page: Page) -> list[Message]:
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
        if len(members) >= _MANY and len({_occasion(one) for one in statements}) == len(members):
            for index in members[1:]:
                del result[index]
            result[members[0]] = Message(statements, Shape.TALLY, voices[key])
    return list(result.values())


def _occasion(statement: Statement) -> object:
    """Claims are counted as separate occasions only where this tells them apart."""
    return statement.record, statement.date and statement.date.edtf


def _tally_key(statement: Statement, page: Page) -> tuple[object, Voice] | None:
    voice, lead = statement.voice, statement.lead
    if voice is None or not statement.is_plain or not statement.stands_alone or lead.content:
        return None
    force = statement.stance, statement.is_weak, lead.doubt, lead.date is None
    if general := tally_voice(statement, page):
        return (force, general.lemma, general.tokens, general.closing), general
    if not (lead.date and page.recurs(lead.kind)):
        return None
    cast = frozenset((p.role, p.key, p.preposition) for p in statement.parties if p.role != PLACE)
    parties = tuple(party for party in statement.parties if party.role != PLACE)
    if parties != statement.parties:
        voice = voiced(replace(statement, parties=parties), page).voice
    key = force, statement.wording, statement.terms, cast
    return (key, voice) if voice else None
