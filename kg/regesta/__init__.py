"""Regesta: sourced claims from historical documents, and cited prose written from them.

The names in `__all__`, and what can be reached from them, are the public API. Start at `Project`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from regesta.errors import RegestaError

if TYPE_CHECKING:
    from regesta.intake.options import Options as ImportOptions
    from regesta.model.dates import HistoricalDate
    from regesta.model.drafts import ClaimDraft, ParticipantDraft
    from regesta.model.grounding import Quote
    from regesta.model.identity import EntityDetails
    from regesta.model.sources import SourceDetails
    from regesta.project.project import Project

__all__ = [
    "ClaimDraft",
    "EntityDetails",
    "HistoricalDate",
    "ImportOptions",
    "ParticipantDraft",
    "Project",
    "Quote",
    "RegestaError",
    "SourceDetails",
]

# Imported when first used, so that the command line starts without the store.
_HOMES = {
    "ClaimDraft": "model.drafts:ClaimDraft",
    "EntityDetails": "model.identity:EntityDetails",
    "HistoricalDate": "model.dates:HistoricalDate",
    "ImportOptions": "intake.options:Options",
    "ParticipantDraft": "model.drafts:ParticipantDraft",
    "Project": "project.project:Project",
    "Quote": "model.grounding:Quote",
    "SourceDetails": "model.sources:SourceDetails",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'regesta' has no attribute {name!r}")
        module, _, attribute = _HOMES[name].partition(":")
        return getattr(import_module(f"regesta.{module}"), attribute)
