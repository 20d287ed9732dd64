"""Gaps."""

from regesta.model.gaps import Gap, GapVersion
from regesta.store.layout import Choice, Field, Link
from regesta.store.mapping.common import NOTE
from regesta.store.mapping.versions import versioned

LAYOUTS = versioned(
    Gap,
    GapVersion,
    ["rg:Gap"],
    {
        **NOTE,
        "question": Field("rg:question"),
        "searched": Field("rg:placeSearched"),
        "ask": Field("rg:personToAsk"),
        "entity": Link("rg:asksAbout"),
        "claim": Link("rg:closedWith"),
        "closed_by": Choice("rg:closedBy"),
    },
)
