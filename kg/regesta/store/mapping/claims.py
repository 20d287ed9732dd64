"""A claim: all that is said about it in the ledger, and its proposition in a graph of its own."""

from regesta.model.claims import Anchoring, Claim, Participant
from regesta.model.grounding import Passage
from regesta.store import terms
from regesta.store.layout import Choice, Field, Layout, Link, Part, Writer
from regesta.store.mapping.common import ATTRIBUTED, DATE
from regesta.store.mapping.events import Filler, Happening, write_happening
from regesta.store.mapping.grounding import GROUNDING, PASSAGE
from regesta.store.mapping.inference import write_argument
from regesta.store.terms import Term

_PARTICIPANT = Layout(
    Participant,
    ["rg:Participant"],
    {
        "role": Field("rg:role"),
        "slot": Field("rg:slot"),
        "text": Field("rdfs:label"),
        "mention": Link("rg:mention"),
        "type": Choice("rg:participantType"),
        "preposition": Field("rg:preposition"),
    },
)


def _proposition_and_quote(claim: Claim, subject: Term, out: Writer) -> None:
    if isinstance(claim.grounding, Passage):
        annotation = terms.part(subject, "quote")
        out.typed(annotation, "oa:Annotation")
        out.add(annotation, "oa:hasBody", subject)
        out.add(annotation, "oa:hasTarget", terms.part(subject, GROUNDING.suffix))
    write_argument(claim, subject, terms.part(subject, GROUNDING.suffix), out)
    fillers = tuple(
        Filler(p.role, p.text, out.iris.term(p.mention), p.type)
        if p.mention and p.type
        else Filler(p.role, p.text)
        for p in claim.participants
        if p.role != "speaker"
    )
    kind = out.vocabulary.kinds[claim.kind]
    word = claim.term or claim.lemma or claim.verb
    happening = Happening(
        kind, fillers, claim.date, claim.amount, word, claim.content or claim.text
    )
    write_happening(happening, terms.part(subject, "event"), out.into(subject))


LAYOUTS = [
    Layout(
        Claim,
        ["rg:Claim", "inf:I4_Proposition_Set"],
        {
            **ATTRIBUTED,
            "kind": Field("rg:kind"),
            "language": Field("rg:language"),
            "verb": Field("rg:verb"),
            "lemma": Field("rg:lemma"),
            "term": Field("rg:term"),
            "content": Field("rg:content"),
            "participants": Part("rg:participant", "participant", _PARTICIPANT),
            "date": DATE,
            "amount": Field("rg:amount"),
            "negated": Field("rg:negated"),
            "modality": Choice("rg:modality"),
            "first_person": Field("rg:firstPerson", omit=False),
            "text": Field("rg:text"),
            "type": Choice("rg:claimType"),
            "quotation": Choice("rg:quotation"),
            "doubt": Choice("rg:doubt"),
            "grounds": Field("rg:grounds"),
            "warrant": Field("rg:warrant"),
            "backing": Field("rg:backing"),
            "qualifier": Field("rg:qualifier"),
            "rebuttal": Field("rg:rebuttal"),
            "grounding": GROUNDING,
            "held": Choice("rg:held"),
            "supersedes": Link("prov:wasRevisionOf"),
            "fingerprint": Field("rg:fingerprint"),
        },
        extra=_proposition_and_quote,
    ),
    Layout(
        Anchoring,
        ["rg:Anchoring"],
        {
            **ATTRIBUTED,
            "claim": Link("rg:anchors"),
            "text": Link("rg:inText"),
            "passage": Part("rg:passage", "passage", PASSAGE),
            "locator": Field("rg:locator"),
        },
    ),
]
