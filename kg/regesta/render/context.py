"""Copied words can lean on their context. Moved elsewhere, "his house" may become another's."""

import re

from regesta.lexicon.sections.writing import Writing
from regesta.model.claims import Slot
from regesta.model.identity import EntityType
from regesta.model.views import ClaimView
from regesta.render.statement import Party

_WORD = re.compile(r"\w+")


def _words(party: Party) -> list[str]:
    if party.is_person:
        return []
    text = party.text
    if party.entity and party.entity.named:
        text = text.replace(party.entity.name, "")
    return _WORD.findall(text.lower())


def leans(party: Party, writing: Writing) -> bool:
    """Whether the phrase has a word that points outside it."""
    return any(word in writing.pointers or word in writing.possessives for word in _words(party))


def is_cut_short(party: Party, writing: Writing) -> bool:
    """Whether the phrase ends on a word that needs another after it, as "for the" does."""
    if party.entity or not party.text.rpartition(" ")[2].islower():
        return False
    return party.text.rpartition(" ")[2] in writing.leaders


def denies(party: Party, writing: Writing) -> bool:
    return not writing.negatives.isdisjoint(_words(party))


def needs_quoting(party: Party, claim: ClaimView, writing: Writing) -> bool:
    """Whether the phrase could be misread even beside its own subject and verb.

    A possessive is safe where the passage names no one but the subject before it.
    """
    words = _words(party)
    if not writing.pointers.isdisjoint(words):
        return True
    if writing.possessives.isdisjoint(words):
        return False
    before, found, _ = " ".join((claim.quote or "").split()).partition(party.text)
    subjects = claim.in_slot(Slot.SUBJECT)
    if party.slot is Slot.SUBJECT or not found or not subjects:
        return True
    if not all(subject.text in before for subject in subjects):
        return True
    for subject in subjects:
        before = before.replace(subject.text, "")
    for participant in claim.participants:
        entity = claim.entity(participant)
        if entity and entity.type is not EntityType.PERSON:
            before = before.replace(participant.text, "")
    return any(word[0].isupper() for word in _WORD.findall(before[1:]))
