"""Entities, and who is identified with whom."""

from regesta.model.identity import (
    AuthorityLink,
    Entity,
    EntityEdit,
    Identification,
    IdentityAnswer,
    Merge,
)
from regesta.store.layout import Choice, Field, Layout, Link, Outside
from regesta.store.mapping.common import ATTRIBUTED, NOTE, RECORD

_OF_ENTITY = {**ATTRIBUTED, "entity": Link("rg:entity")}

LAYOUTS = [
    Layout(
        Entity,
        ["rg:Entity"],
        {**RECORD, "name": Field("rg:initialName"), "type": Choice("rg:initialType")},
    ),
    Layout(
        Identification,
        ["rg:Identification"],
        {
            **ATTRIBUTED,
            "mention": Link("rg:identifies"),
            "entity": Link("rg:identifiesAs"),
            "basis": Choice("rg:basis"),
        },
    ),
    Layout(
        Merge,
        ["rg:Merge", "rg:Decision"],
        {**ATTRIBUTED, **NOTE, "entity": Link("rg:merges"), "into": Link("rg:mergesInto")},
    ),
    Layout(
        EntityEdit,
        ["rg:EntityEdit", "rg:Decision"],
        {
            **_OF_ENTITY,
            **NOTE,
            "name": Field("rg:setsName"),
            "short_name": Field("rg:setsShortName"),
            "sort_key": Field("rg:setsSortKey"),
            "type": Choice("rg:setsType"),
            "sex": Choice("rg:setsSex"),
        },
    ),
    Layout(AuthorityLink, ["rg:AuthorityLink"], {**_OF_ENTITY, "iri": Outside("rg:authority")}),
    Layout(
        IdentityAnswer,
        ["rg:IdentityAnswer", "rg:Decision"],
        {**_OF_ENTITY, **NOTE, "other": Link("rg:otherEntity"), "answer": Choice("rg:answer")},
    ),
]
