"""Claims as flat rows of subject, verb and object, for `regesta propose` and for scoring."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product, tee

from regesta.extract.documents import Document
from regesta.extract.lexical.rules import Rules, rules_for
from regesta.extract.lexical.words import DETERMINERS
from regesta.extract.reader import read
from regesta.lexicon import Lexicons
from regesta.lexicon.sections.grammar import Cue, VerbClass
from regesta.model.base import Value
from regesta.model.claims import Modality, Slot
from regesta.model.drafts import ClaimDraft, Findings, ParticipantDraft
from regesta.model.identity import EntityType

_ASIDE = ("speaker", "named")


class Row(Value):
    subject: str
    verb: str
    object: str | None = None
    recipient: str | None = None
    place: str | None = None
    date: str | None = None
    negated: bool = False
    modality: Modality = Modality.ASSERTED


class Proposal(Value):
    """The rows of one text."""

    id: str | int
    claims: tuple[Row, ...]


def propose(
    documents: Iterable[Document], lexicons: Lexicons, models: Mapping[str, str]
) -> Iterator[tuple[Row, ...]]:
    """Each document's rows: one for each subject and object, and none that lacks a subject."""
    asked, noted = tee(documents)
    for document, result in zip(noted, read(asked, lexicons, models=models), strict=True):
        yield tuple(dict.fromkeys(_rows(result.findings, rules_for(lexicons[document.language]))))


def _rows(findings: Findings, rules: Rules) -> Iterator[Row]:
    places = {m.key for m in findings.mentions if m.type is EntityType.PLACE}
    for claim in findings.claims:
        verb, objects = _predicate(claim, rules)
        spoken = VerbClass.SAYING in rules.verb_classes(verb)
        recipients = [] if spoken else _texts(claim, Slot.RECIPIENT)
        located = (p for p in claim.participants if p.mention in places and _is_setting(p, rules))
        place = next((participant.text for participant in located), None)
        for subject, direct in product(_texts(claim, Slot.SUBJECT), objects or [""]):
            yield Row(
                subject=_without_determiner(subject, rules),
                verb=verb,
                object=_without_determiner(direct, rules) if direct else None,
                recipient=next(iter(recipients), None),
                place=place,
                date=_as_range(claim.date.edtf) if claim.date else None,
                negated=claim.negated,
                modality=claim.modality,
            )


def _without_determiner(text: str, rules: Rules) -> str:
    first, _, rest = text.partition(" ")
    is_determiner = first.islower() and rules.entry(first).cues & DETERMINERS
    is_part = Cue.OF in rules.entry(rest.partition(" ")[0] or "-").cues
    return rest if rest and is_determiner and not is_part else text


def _as_range(edtf: str) -> str:
    """One moment between two dates is printed as the range that holds it."""
    first, _, last = edtf.strip("[]").partition("..")
    return f"{first or '..'}/{last or '..'}" if edtf.startswith("[") else edtf


def _texts(claim: ClaimDraft, slot: Slot) -> list[str]:
    return [
        p.text for p in claim.participants if p.slot is slot and p.text and p.role not in _ASIDE
    ]


def _is_setting(participant: ParticipantDraft, rules: Rules) -> bool:
    towards = Cue.TOWARDS in rules.entry(participant.preposition or "-").cues
    return participant.role == "place" or (participant.slot is Slot.OBLIQUE and towards)


def _predicate(claim: ClaimDraft, rules: Rules) -> tuple[str, list[str]]:
    """The verb and its objects. A noun said of someone is worded with the copula."""
    objects = [t for t in _texts(claim, Slot.OBJECT) if Cue.REFLEXIVE not in rules.entry(t).cues]
    if claim.lemma:
        verb = rules.morphology.without_pronoun(claim.lemma)
        verb = verb if claim.kind else verb.partition(" ")[0]
        if VerbClass.MARRYING in rules.verb_classes(verb) and not objects:
            partners = (
                p for p in claim.participants if Cue.WITH in rules.entry(p.preposition or "-").cues
            )
            objects = [partner.text for partner in partners if partner.text and partner.mention]
        return verb, objects
    copula = rules.grammar.passive_lemma
    if claim.kind in ("occupation", "status"):
        return copula.replace("{}", "").strip(), [claim.term or ""]
    noun = [word for word in (claim.term or "").lower().split() if rules.entry(word).nouns][:1]
    return copula.replace(
        "{}", " ".join([*noun, max(rules.grammar.cues.get(Cue.OF, ("",)))])
    ), objects
