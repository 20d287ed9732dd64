"""The choice among a line's readings."""

from regesta.model.readings import ReadingChoice
from regesta.store.layout import Layout, Link
from regesta.store.mapping.common import ATTRIBUTED, NOTE

LAYOUTS = [
    Layout(
        ReadingChoice,
        ["rg:ReadingChoice", "rg:Decision"],
        {**ATTRIBUTED, **NOTE, "reading": Link("rg:chooses"), "text": Link("rg:inText")},
    )
]
