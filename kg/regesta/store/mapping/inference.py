"""Conclusions and testimony in CRMinf: who came to believe what, and from which premises.

These triples follow from a record's fields, and are never read back.
"""

from collections.abc import Iterable

from regesta.model.base import Id
from regesta.model.claims import Claim
from regesta.model.grounding import Calculation, Judgement, Synthesis, Testimony
from regesta.store import terms
from regesta.store.layout import Writer
from regesta.store.terms import Term


def write_argument(claim: Claim, subject: Term, grounding: Term, out: Writer) -> None:
    """How the claim's author came to hold it, if not by reading a source."""
    cited, held = claim.grounding, claim.doubt or "true"
    if isinstance(cited, Testimony):
        adoption = argumentation(subject, "inf:I7_Belief_Adoption", claim.actor, out)
        belief = _belief(terms.part(subject, "belief"), subject, held, out)
        out.typed(belief, "inf:I12_Adopted_Belief")
        out.add(adoption, "inf:J13_adopted_interpretation", belief)
        out.add(adoption, "inf:J7_is_based_on_evidence_from", grounding)
        out.typed(grounding, "crm:E73_Information_Object")
    elif isinstance(cited, Synthesis | Judgement | Calculation):
        inference = argumentation(subject, "inf:I5_Inference_Making", claim.actor, out)
        belief = _belief(terms.part(subject, "belief"), subject, held, out)
        out.add(inference, "inf:J2_concluded_that", belief)
        if isinstance(cited, Calculation):
            out.add(inference, "inf:J3_applied", grounding)
            out.typed(grounding, "inf:I3_Inference_Logic")
        else:
            _premises(inference, cited.premises, out)


def argumentation(subject: Term, kind: str, actor: Id, out: Writer) -> Term:
    """The activity by which a record's author reached it."""
    node = terms.part(subject, "argument")
    out.typed(node, kind)
    # Not P14: its range is people and groups, and an author may be a machine.
    out.add(node, "rg:arguedBy", out.iris.term(actor))
    return node


def _premises(inference: Term, premises: Iterable[Id], out: Writer) -> None:
    for number, premise in enumerate(premises, 1):
        node = terms.part(inference, f"premise{number}")
        belief = _belief(node, out.iris.term(premise), "true", out)
        out.add(inference, "inf:J1_used_as_premise", belief)


def _belief(node: Term, claim: Term, held: str, out: Writer) -> Term:
    out.typed(node, "inf:I2_Belief")
    out.add(node, "inf:J4_that", claim)
    out.add(node, "inf:J5_holds_to_be", terms.literal(held))
    return node
