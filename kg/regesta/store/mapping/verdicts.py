"""Verdicts as Web Annotations, what people do about them, and the episodes behind a model's."""

from typing import Any

from regesta.model.episodes import Episode
from regesta.model.verdicts import (
    Imported,
    ProposedValue,
    SettingAside,
    Taking,
    Verdict,
    VerdictNote,
)
from regesta.store import terms
from regesta.store.layout import Choice, Field, Layout, Link, Part, Writer
from regesta.store.mapping.common import ATTRIBUTED, NOTE, REGION
from regesta.store.terms import Iris, Term


class Day(Field):
    def encode(self, value: Any, iris: Iris) -> Term:
        return terms.typed(value.isoformat(), "xsd:date")


def _motivation(verdict: Verdict, subject: Term, out: Writer) -> None:
    out.add(subject, "oa:motivatedBy", terms.name("oa:assessing"))


_RUN = {"run": Link("rg:run", loose=True)}
_OF_VERDICT = {**ATTRIBUTED, "verdict": Link("rg:verdict")}
_PROPOSED = Layout(
    ProposedValue, ["rg:ProposedValue"], {"field": Field("rg:field"), "value": Field("rdf:value")}
)
_IMPORTED = Layout(
    Imported,
    ["rg:ImportedVerdict"],
    {
        "date": Day("rg:givenOn"),
        "scale": Field("rg:scale"),
        "grade": Field("rg:grade"),
        "same_family": Field("rg:sameModelFamily"),
    },
)

LAYOUTS = [
    Layout(
        Verdict,
        ["rg:Verdict", "oa:Annotation"],
        {
            **ATTRIBUTED,
            **_RUN,
            "layer": Field("rg:layer"),
            "target": Link("oa:hasTarget"),
            "outcome": Choice("rg:outcome"),
            "reasons": Field("oa:bodyValue"),
            "correction": Part("rg:proposes", "proposal", _PROPOSED),
            "reading": Link("rg:proposesReading"),
            "episode": Link("rg:episode"),
            "proxy": Field("rg:isProxy", omit=False),
            "imported": Part("rg:imported", "imported", _IMPORTED),
        },
        extra=_motivation,
    ),
    Layout(VerdictNote, ["rg:VerdictNote"], {**_OF_VERDICT, **NOTE}),
    Layout(
        SettingAside,
        ["rg:SettingAside", "rg:Decision"],
        {**_OF_VERDICT, "reasons": Field("rg:note")},
    ),
    Layout(Taking, ["rg:Taking", "rg:Decision"], {**_OF_VERDICT, "result": Link("rg:takenAs")}),
    Layout(
        Episode,
        ["rg:Episode"],
        {
            **ATTRIBUTED,
            **_RUN,
            "task": Field("rg:task"),
            # A call that came to nothing must not stand in the way of an undo.
            "target": Link("rg:askedAbout", loose=True),
            "sources": Link("rg:shownSource", loose=True),
            "prompt": Field("rg:prompt"),
            "card": Field("rg:card"),
            "image": Field("rg:image"),
            "region": Part("rg:region", "region", REGION),
            "answer": Field("rg:rawAnswer"),
            "thinking": Field("rg:thinking"),
            "problem": Field("rg:problem"),
        },
    ),
]
