"""Which wave is the latest."""

from collections.abc import Iterable

from regesta.model.base import Id, Record
from regesta.model.waves import Wave
from regesta.store import terms
from regesta.store.derive.derivation import Derivation
from regesta.store.snapshot import Snapshot
from regesta.store.terms import Graph, Quad

LATEST_WAVE = terms.name("rg:latestWave")


def derive_latest_wave(work: Derivation, changed: Iterable[Record]) -> None:
    if not (work.is_rebuild or any(isinstance(record, Wave) for record in changed)):
        return
    snapshot, iris = work.snapshot, work.snapshot.iris

    def quads(wave: Id | None) -> list[Quad]:
        return (
            [(iris.project, LATEST_WAVE, iris.term(wave), iris.graphs[Graph.INDEX])] if wave else []
        )

    latest = max(snapshot.all(Wave), key=lambda wave: wave.order, default=None)
    recorded = None if work.is_rebuild else latest_wave(snapshot)
    work.replace(quads(recorded), quads(latest.id if latest else None))


def latest_wave(snapshot: Snapshot) -> Id | None:
    return next(iter(snapshot.select_ids("latest_wave", project=snapshot.iris.project)), None)
