"""Who stands behind a claim, for counting independent voices."""

from collections.abc import Mapping

from regesta.model.base import Id
from regesta.model.claims import Claim
from regesta.model.grounding import Testimony
from regesta.model.states import SourceState
from regesta.model.text import fold


def publisher_of(claim: Claim, sources: Mapping[Id, SourceState]) -> str | None:
    """A key that claims share when they are not independent of each other.

    A copy counts as its original, and a source with no publisher is its own. What a researcher
    concludes or calculates adds no voice.
    """
    if isinstance(claim.grounding, Testimony):
        return f"witness {fold(claim.grounding.witness)}"
    source, seen = sources.get(claim.source_id or ""), set()
    while source and source.copy_of and source.copy_of in sources and source.id not in seen:
        seen.add(source.id)
        source = sources[source.copy_of]
    if source is None:
        return None
    return f"publisher {fold(source.publisher)}" if source.publisher else f"source {source.id}"
