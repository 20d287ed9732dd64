"""Restrictions, and their lifting."""

from regesta.model.access import AccessDecision
from regesta.store.layout import Choice, Layout, Link
from regesta.store.mapping.common import ATTRIBUTED, NOTE

LAYOUTS = [
    Layout(
        AccessDecision,
        ["rg:AccessDecision"],
        {**ATTRIBUTED, **NOTE, "target": Link("rg:accessTo"), "access": Choice("rg:setsAccess")},
    )
]
