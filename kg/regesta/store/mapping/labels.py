"""Curation, support, standing, and what people say of two claims."""

from regesta.model.labels import (
    Concurrence,
    CurationDecision,
    Dispute,
    StandingNote,
    SupportFinding,
)
from regesta.store.layout import Choice, Field, Layout, Link
from regesta.store.mapping.common import ATTRIBUTED, NOTE

_OF_CLAIM = {**ATTRIBUTED, "claim": Link("rg:claim")}
_OF_PAIR = {**_OF_CLAIM, **NOTE, "other": Link("rg:otherClaim")}

LAYOUTS = [
    Layout(
        CurationDecision,
        ["rg:CurationDecision"],
        {**ATTRIBUTED, **NOTE, "target": Link("rg:curates"), "state": Choice("rg:setsCuration")},
    ),
    Layout(
        SupportFinding,
        ["rg:SupportFinding"],
        {
            **_OF_CLAIM,
            "support": Choice("rg:findsSupport"),
            "reason": Field("rg:note"),
            "version": Field("rg:checkVersion"),
        },
    ),
    Layout(StandingNote, ["rg:StandingNote"], {**_OF_CLAIM, "standing": Choice("rg:setsStanding")}),
    Layout(Concurrence, ["rg:Concurrence"], _OF_PAIR),
    Layout(Dispute, ["rg:Dispute"], {**_OF_PAIR, "kind": Choice("rg:disputeKind")}),
]
