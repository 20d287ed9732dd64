"""Behind a sentence: what is stored, how it is labelled, who checked it and how it came to be.

This is the program speaking of its records, not an entry, and so it is in English.
"""

from collections.abc import Iterator
from datetime import datetime

from regesta.model.base import Id, Trust, Value
from regesta.model.claims import Modality, Participant
from regesta.model.entries import Citation, Sentence
from regesta.model.labels import Corroboration, Curation, Support
from regesta.model.states import Disagreement, Ground, Status
from regesta.model.verdicts import VerdictView
from regesta.model.views import ClaimView
from regesta.render.formats.text import Text

MERGED = "merged"


class Happening(Value):
    """One action in the history of a claim, or of someone in it."""

    at: datetime
    author: str
    summary: str
    undone: bool = False


class Naming(Value):
    """How a source's name came to stand for the entity that it now does."""

    first_read: str
    entity_id: Id
    name: str
    basis: str
    identified_by: str


class Background(Value):
    """One claim behind a sentence."""

    claim: ClaimView
    citation: Citation | None
    namings: tuple[Naming, ...]
    history: tuple[Happening, ...]


class Explanation(Value):
    sentence: Sentence | None
    """Absent for a claim that is not in force, and so is never stated."""
    claims: tuple[Background, ...]
    text: str
    """All of it, in words."""


_SUPPORT = {
    Support.EXPLICIT: "a check found that the cited words say it",
    Support.PARAPHRASE: "a check found that the cited words say it in other terms",
    Support.INFERRED: "no check has found that the cited words bear it out",
}
_BASES = {
    "first_mention": "the first mention of",
    "same_name": "joined by the rule of identical names to",
    "same_identifier": "joined by an imported identifier to",
    "stated": "stated to be",
    "split": "split off to",
}
_DETAILS = ("type", "quotation", "doubt", "grounds", "warrant", "backing", "qualifier", "rebuttal")


def explained(sentence: Sentence | None, backgrounds: list[Background]) -> Explanation:
    lines = [sentence.text, *_making(sentence)] if sentence else []
    for background in backgrounds:
        lines += ["", f"Claim {background.claim.id}"]
        for heading, details in _parts(background):
            if details:
                lines += [f"  {heading}", *(f"    {detail}" for detail in details)]
    text = "\n".join(map(Text().text, lines)).strip() + "\n"
    return Explanation(sentence=sentence, claims=tuple(backgrounds), text=text)


def _making(sentence: Sentence) -> Iterator[str]:
    if sentence.quoted:
        yield "No rule could word this, so the source's or its author's own words are given."
    else:
        yield f"Written by rule, from the lexicon for “{sentence.language}”."
    if sentence.revoiced:
        yield "It is turned round by an inverse in the lexicon. The stored subject is given below."


def _parts(background: Background) -> Iterator[tuple[str, list[str]]]:
    claim, citation = background.claim, background.citation
    yield "What is stored", list(_stored(claim))
    label = citation.label if citation else claim.source.cited_as if claim.source else None
    yield "What it rests on", list(filter(None, [label, claim.quote and f"“{claim.quote}”"]))
    yield "Labels", list(_labels(claim))
    yield "Verdicts", [_verdict(verdict) for verdict in claim.verdicts]
    yield "How it was made", [_provenance(claim)]
    yield "Names", [_naming(naming) for naming in background.namings]
    yield "History", [_happening(happening) for happening in background.history]


def _stored(claim: ClaimView) -> Iterator[str]:
    yield f"Kind: {_words(claim.kind)}"
    if claim.verb or claim.lemma:
        lemma = f" ({claim.lemma})" if claim.verb and claim.lemma else ""
        yield f"Verb: {claim.verb or claim.lemma}{lemma}"
    yield from map(_participant, claim.participants)
    for field in ("term", "content", "amount", "text", *_DETAILS):
        if value := getattr(claim, field):
            yield f"{field.capitalize()}: {value}"
    if date := claim.date:
        written = f", written “{date.text}”" if date.text else ""
        yield f"Date: {date.edtf} ({date.calendar.capitalize()} calendar){written}"
    if claim.negated:
        yield "The source denies it."
    if claim.modality is not Modality.ASSERTED:
        yield f"It is {claim.modality}, not asserted."


def _participant(participant: Participant) -> str:
    slot, role = participant.slot.value, _words(participant.role)
    title = role if slot in (role, "oblique") else f"{slot}, as {role}"
    phrase = " ".join(filter(None, [participant.preposition, participant.text]))
    return f"{title.capitalize()}: {phrase}"


def _labels(claim: ClaimView) -> Iterator[str]:
    if claim.status is not Status.CURRENT:
        heir = f" by {claim.superseded_by}" if claim.superseded_by else ""
        yield f"Status: {claim.status}{heir}, and so never stated"
    yield f"Support: {claim.support} ({_SUPPORT[claim.support]})"
    voices = "one publisher gives it"
    if claim.publishers > 1:
        voices = f"{claim.publishers} independent publishers give it"
    against = ", and another claim stands against it"
    contested = claim.corroboration is Corroboration.CONTESTED
    yield f"Corroboration: {claim.corroboration} ({voices}{against if contested else ''})"
    yield from map(_disagreement, claim.disagreements)
    yield f"Standing: {claim.standing or 'no one has said'}"
    undecided = " (no person has decided on it)" if claim.curation is Curation.UNREVIEWED else ""
    yield f"Curation: {claim.curation}{undecided}"
    if claim.verified:
        yield "Verified: someone other than its author found that the cited words support it"


def _disagreement(one: Disagreement) -> str:
    grounds = {Ground.DENIAL: "one denies what the other affirms", Ground.RECORDED: "a person says"}
    why = grounds.get(one.ground, f"they give a different {one.ground}")
    notes = [why, one.kind and _words(one.kind), one.note]
    return f"Disagrees with {one.other}: {'; '.join(filter(None, notes))}"


def _verdict(verdict: VerdictView) -> str:
    who = verdict.checker + (" (a model)" if verdict.trust is Trust.MODEL else "")
    details = [
        verdict.reasons,
        *(f"proposes {value.field}: {value.value}" for value in verdict.correction),
        verdict.ignored and f"not counted ({_words(verdict.ignored)})",
        verdict.set_aside,
        verdict.taken and f"the correction was taken, as {verdict.taken}",
        *(f"note: {note}" for note in verdict.notes),
    ]
    head = f"{verdict.given_on}  {who} {verdict.outcome}s it"
    return "; ".join([head, *filter(None, details)])


def _provenance(claim: ClaimView) -> str:
    maker = "a person" if claim.trust is Trust.PERSON else "a machine"
    versions = claim.method.model_dump(exclude_none=True) if claim.method else {}
    method = "".join(f", {key} {value}" for key, value in versions.items())
    return f"By {claim.author}, {maker} ({_words(claim.origin)}), on {claim.at:%Y-%m-%d}{method}"


def _naming(naming: Naming) -> str:
    now = f"{naming.name} ({naming.entity_id})"
    if naming.basis == MERGED:
        return f"First read as “{naming.first_read}”, and since merged into {now}"
    basis = _BASES.get(naming.basis, _words(naming.basis))
    return f"First read as “{naming.first_read}”: {basis} {now}, by {naming.identified_by}"


def _happening(one: Happening) -> str:
    return f"{one.at:%Y-%m-%d %H:%M}  {one.author}: {one.summary}{' (undone)' * one.undone}"


def _words(name: str) -> str:
    return name.replace("_", " ")
