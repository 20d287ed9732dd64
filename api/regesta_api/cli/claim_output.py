"""How a claim is shown on the command line."""

from typing import TYPE_CHECKING

from regesta.model.states import Status
from regesta_api.cli import output
from regesta_api.cli.verdict_output import in_brief, in_full

if TYPE_CHECKING:
    from regesta.model.views import ClaimView
    from regesta.project.claims import ClaimReceipt


def labels(claim: "ClaimView") -> str:
    state = claim.curation if claim.status is Status.CURRENT else claim.status
    verdicts = in_brief(claim.verdicts)
    marks = ["verified"] * claim.verified + ["unanchored"] * claim.unanchored
    return ", ".join([state, claim.support, claim.corroboration, *marks, *verdicts])


def show_claim(claim: "ClaimView") -> None:
    parts = [
        (each.role, f"{each.text} ({who.id})" if (who := claim.entity(each)) else each.text)
        for each in claim.participants
    ]
    passage = claim.passage
    output.show_fields(
        [
            ("Claim", f"{claim.id}: {claim.gist}"),
            ("Kind", claim.kind),
            *((f"  {role}", who) for role, who in parts),
            ("Date", claim.date and f"{claim.date.edtf} ({claim.date.calendar})"),
            ("Amount", claim.amount),
            ("Doubt", claim.doubt),
            ("Source", claim.source and f"{claim.source.cited_as} ({claim.source.id})"),
            ("Quote", claim.quote),
            ("Offsets", passage and f"{passage.start}–{passage.end}"),
            ("Labels", labels(claim)),
            *in_full(claim.verdicts),
            ("Standing", claim.standing),
            ("Disagrees with", ", ".join(f"{d.other} ({d.ground})" for d in claim.disagreements)),
            ("Supersedes", claim.supersedes),
            ("Superseded by", claim.superseded_by),
            ("Made by", f"{claim.author} ({claim.origin}), {claim.at:%Y-%m-%d}, in {claim.action}"),
        ]
    )


def show_claim_receipt(receipt: "ClaimReceipt", as_json: bool) -> None:
    output.show_receipt(receipt, as_json)
    for warning in receipt.warnings:
        output.remark(f"Warning: {warning.message} See {', '.join(warning.claims)}.")
