"""`[endnotes]`: what the notes to a writer's draft say beyond `[writing.notes]`."""

from typing import Annotated, ClassVar

from pydantic import field_validator

from regesta.lexicon.section import Section
from regesta.lexicon.template import blanks
from regesta.model.chains import Flag

_OfSources = Annotated[str, blanks(required=("sources",))]

WARNED_OF = frozenset(Flag) - {Flag.UNGROUNDED, Flag.UNVERIFIED, Flag.UNCITED}
"""A note shows for itself what it rests on, and an unverified claim is a lead, not an error."""


class Endnotes(Section):
    table: ClassVar[str] = "endnotes"

    after_punctuation: bool = True
    """Whether a note's mark follows a full stop or a comma, or goes before it."""
    recorded: Annotated[str, blanks(required=("what", "who", "date"))]
    quoting: Annotated[str, blanks(required=("source", "quote"))]
    by_way_of: Annotated[str, blanks(required=("steps",))]
    rests_on: _OfSources
    also: _OfSources
    against: _OfSources
    warnings: dict[Flag, Annotated[str, blanks()]]

    @field_validator("warnings")
    @classmethod
    def _are_all_worded(cls, warnings: dict[Flag, str]) -> dict[Flag, str]:
        if missing := sorted(WARNED_OF - warnings.keys()):
            raise ValueError(f"it lacks {', '.join(missing)}")
        return warnings
