"""Reads a store that may be damaged, and holds its records to what the write path would store."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from regesta.model.base import Id, Record, Value
from regesta.model.grounding import Passage
from regesta.model.integrity import Code, Fault
from regesta.model.provenance import Withdrawal
from regesta.model.sources import Text
from regesta.progress import Progress
from regesta.store import terms
from regesta.store.layout import Layout
from regesta.store.nodes import pages
from regesta.store.snapshot import Snapshot
from regesta.store.store import Store
from regesta.store.terms import DERIVED, Iris, Quad

AT_ONCE = 2000


class Salvage(Snapshot):
    """A snapshot in which a record that cannot be read is absent, and hides no other."""

    def __init__(self, store: Store) -> None:
        super().__init__(store.backend, store.iris)

    def _load(self, known: Collection[Layout], records: list[Id]) -> dict[Id, Value]:
        try:
            return super()._load(known, records)
        except (ValueError, LookupError):
            if len(records) == 1:
                return {}
            half = len(records) // 2
            return self._load(known, records[:half]) | self._load(known, records[half:])


def audit_records(store: Store, progress: Progress) -> Iterator[Fault]:
    """Every record, withdrawn or not, some thousands at a time."""
    derived = {store.iris.graphs[graph] for graph in DERIVED}
    by_predicate: Counter[str] = Counter()

    def recorded() -> Iterator[Quad]:
        for quad in map(terms.from_store, store.backend.quads()):
            by_predicate[quad[1]] += 1
            if quad[3] not in derived:
                yield quad

    # Records never change, so only the list of them needs writers to wait.
    with store.lock:
        stored = _digests(recorded(), store.iris)
        yield from _miscounted(store.read(), by_predicate)
    for number, page in enumerate(pages(sorted(stored), AT_ONCE)):
        progress("Checking the records", number * AT_ONCE, len(stored))
        snapshot = Salvage(store)
        records = snapshot.many(Record, page)
        for key in (key for key in page if key not in records):
            yield Fault(Code.RECORD_DAMAGED, f"{key} cannot be read as any record.", (key,))
        yield from _dangling(snapshot, records.values())
        yield from _misquoted(snapshot, records.values())
        for quads, problems in store.gate.examine(list(records.values()), snapshot):
            for key, problem in problems:
                yield Fault(Code.SHAPE_VIOLATED, f"{key}, {problem}", (key,))
            # The shapes saw the record as it reads. This shows that no triple was passed over.
            for key, digest in _digests(set(quads), store.iris).items():
                if digest != stored.get(key):
                    message = f"{key} has triples missing, or triples that are no part of it."
                    yield Fault(Code.RECORD_DAMAGED, message, (key,))


def _digests(quads: Iterable[Quad], iris: Iris) -> dict[Id, int]:
    """For each record, a sum over its quads. A claim owns all that is in its graph."""
    shared = set(iris.graphs.values())
    sums: dict[Id, int] = defaultdict(int)
    for quad in quads:
        owner = quad[0] if quad[3] in shared else quad[3]
        sums[iris.id(owner.strip("<>"))] += hash("".join(quad))
    return sums


def _miscounted(snapshot: Snapshot, by_predicate: Counter[str]) -> Iterator[Fault]:
    """The store keeps each quad in several orders, which must agree."""
    for predicate, scanned in by_predicate.items():
        found = int(snapshot.select("count_everywhere", predicate=predicate)[0]["n"])
        if found != scanned:
            message = f"A scan finds {predicate} {scanned:,} times, and a look-up {found:,} times."
            yield Fault(Code.STORE_DAMAGED, message)


def _dangling(snapshot: Snapshot, records: Collection[Record]) -> Iterator[Fault]:
    links = {
        record.id: {
            record.action,
            *snapshot.links(record),
            *(record.targets if isinstance(record, Withdrawal) else ()),
        }
        for record in records
    }
    present = snapshot.many(Record, (each for own in links.values() for each in own))
    for key, own in links.items():
        for missing in sorted(each for each in own if each not in present):
            message = f"{key} refers to {missing}, which is not in the store."
            yield Fault(Code.DANGLING_REFERENCE, message, (key, missing))


def _misquoted(snapshot: Snapshot, records: Collection[Record]) -> Iterator[Fault]:
    fields: Any = ((record.id, value) for record in records for value in vars(record).values())
    passages = [(key, value) for key, value in fields if type(value) is Passage]
    texts = snapshot.many(Text, (passage.text for _, passage in passages))
    for key, cited in passages:
        if (
            cited.text in texts
            and texts[cited.text].content[cited.start : cited.end] != cited.quote
        ):
            message = f"The quote of {key} is not at {cited.start}-{cited.end} of {cited.text}."
            yield Fault(Code.QUOTE_MISPLACED, message, (key, cited.source))
