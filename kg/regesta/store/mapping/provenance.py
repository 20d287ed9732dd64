"""Actors, actions and withdrawals, in PROV-O."""

from regesta.model.provenance import Action, Actor, Method, Withdrawal
from regesta.store.layout import Choice, Field, Layout, Link, Part
from regesta.store.mapping.common import ATTRIBUTED, STAMP

_METHOD = Layout(
    Method,
    ["rg:Method", "prov:Entity"],
    {
        "extractor": Field("rg:extractorVersion"),
        "model": Field("rg:modelVersion"),
        "prompt": Field("rg:promptVersion"),
    },
)

LAYOUTS = [
    Layout(
        Actor,
        ["rg:Actor", "prov:Agent"],
        {
            "action": Link("rg:firstSeenIn", loose=True),
            "name": Field("rdfs:label"),
            "kind": Choice("rg:actorKind"),
        },
    ),
    Layout(
        Action,
        ["rg:Action", "prov:Activity"],
        {
            **STAMP,
            "action": Link("rg:recordedBy", loose=True),
            "actor": Link("prov:wasAssociatedWith"),
            "at": Field("prov:endedAtTime"),
            "name": Field("rg:actionName"),
            "summary": Field("rdfs:label"),
            "started_by": Link("rg:startedBy"),
            "run": Link("rg:run", loose=True),
            "method": Part("prov:used", "method", _METHOD),
            "undoes": Link("rg:undoes", loose=True),
            "last_serial": Field("rg:lastSerial"),
        },
    ),
    Layout(
        Withdrawal,
        ["rg:Withdrawal"],
        {**ATTRIBUTED, "targets": Link("rg:withdraws", loose=True), "reason": Field("rg:note")},
    ),
]
