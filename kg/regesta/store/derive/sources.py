"""Each source with its latest description, file and text."""

from collections.abc import Iterable

from regesta.model.base import Id
from regesta.model.claims import Claim
from regesta.model.sources import Description, Original, Source, SourceDetails, Text
from regesta.model.states import SourceState
from regesta.store.derive.derivation import Derivation


def derive_sources(work: Derivation, touched: set[Id]) -> None:
    snapshot = work.snapshot
    sources = snapshot.many(Source, snapshot.live(touched))
    descriptions = snapshot.latest(Description, "source", sources)
    originals = snapshot.latest(Original, "source", sources)
    states: dict[Id, SourceState | None] = dict.fromkeys(touched)
    for key, source in sources.items():
        description, original = descriptions.get(key), originals.get(key)
        details = {f: getattr(description, f) for f in SourceDetails.model_fields if description}
        states[key] = SourceState(
            id=key,
            key=source.key,
            file=original.file if original else None,
            text=max(snapshot.live(snapshot.find_ids(Text, "source", [key])), default=None),
            **details,
        )
    work.put(SourceState, states)

    rewritten, republished = set(), set()
    for key, (old, new) in work.changed(SourceState).items():
        if old and new and old.text != new.text:
            rewritten.add(key)
        if old and new and (old.publisher, old.copy_of) != (new.publisher, new.copy_of):
            republished.add(key)
    bearing = rewritten | _with_copies(work, republished)
    cited = snapshot.find_ids(Claim, "grounding.source", bearing)
    work.stale_claims |= {record for record in cited if record[0] == Claim.prefix}


def with_originals(work: Derivation, sources: Iterable[Id]) -> dict[Id, SourceState]:
    """The sources, and all of which they are copies."""
    states: dict[Id, SourceState] = {}
    wanted = set(sources)
    while found := work.now(SourceState, wanted):
        states |= found
        wanted = {state.copy_of for state in found.values() if state.copy_of} - states.keys()
    return states


def _with_copies(work: Derivation, sources: set[Id]) -> set[Id]:
    found, level = set(sources), sources
    while level:
        level = {d.source for d in work.snapshot.find(Description, "copy_of", level)} - found
        found |= level
    return found
