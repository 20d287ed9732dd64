"""Keeps the derived graphs equal to a pure function of the live records.

An action derives only what its records touch, and what follows from that. A rebuild runs the
same code with everything touched and nothing known, so the two cannot disagree by design alone;
a property test holds them together.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from regesta.lexicon import Lexicons
from regesta.model.base import Id, Record
from regesta.model.claims import Claim
from regesta.model.identity import Entity, Mention
from regesta.model.provenance import Action
from regesta.model.sources import Source
from regesta.model.verdicts import Verdict
from regesta.model.vocabulary import Vocabulary
from regesta.store import terms
from regesta.store.backend import Change
from regesta.store.derive.claims import derive_claims
from regesta.store.derive.derivation import Derivation
from regesta.store.derive.entities import derive_entities
from regesta.store.derive.sources import derive_sources
from regesta.store.derive.versions import all_versions, derive_versions
from regesta.store.derive.waves import derive_latest_wave
from regesta.store.snapshot import Snapshot
from regesta.store.spool import Spool
from regesta.store.terms import DERIVED, Graph, Quad
from regesta.store.transaction import Transaction
from regesta.store.verdicts import claims_judged_by

__all__ = ["Derivation", "derive", "rederive"]


def derive(
    transaction: Transaction, vocabulary: Vocabulary, lexicons: Lexicons, quads: Spool | None = None
) -> Derivation:
    """What an action changes in the derived graphs, added to the quads of its records if given."""
    work = Derivation(transaction, vocabulary, lexicons, transaction.added.keys(), quads)
    changed = [*transaction.added.values(), *transaction.many(Record, transaction.flipped).values()]
    touched: dict[str, set[Id]] = defaultdict(set)
    for record in changed:
        for each in (record.id, *transaction.links(record)):
            touched[each[0]].add(each)
    touched[Claim.prefix] |= claims_judged_by(transaction, touched[Verdict.prefix])
    derive_sources(work, touched[Source.prefix])
    derive_entities(work, changed)
    derive_claims(work, touched[Claim.prefix])
    derive_versions(work, changed)
    derive_latest_wave(work, changed)
    previous = [_head(transaction, transaction.previous)] if transaction.previous else []
    work.replace(previous, [_head(transaction, transaction.id)])
    return work


def rederive(snapshot: Snapshot, vocabulary: Vocabulary, lexicons: Lexicons) -> Change:
    """The change that would make the derived graphs equal to what the records give."""
    work = Derivation(snapshot, vocabulary, lexicons, new=None)
    derive_sources(work, snapshot.all_ids(Source))
    derive_entities(work, [*snapshot.all(Entity), *snapshot.all(Mention)])
    snapshot.forget()
    derive_claims(work, snapshot.all_ids(Claim))
    snapshot.forget()
    derive_versions(work, all_versions(snapshot))
    derive_latest_wave(work, ())
    if actions := snapshot.all_ids(Action):
        work.replace([], [_head(snapshot, max(actions))])
    return _difference(snapshot, work.change.add)


def _difference(snapshot: Snapshot, wanted: Iterable[Quad]) -> Change:
    def stored() -> Iterator[Quad]:
        for graph in DERIVED:
            yield from map(terms.from_store, snapshot.backend.quads(snapshot.iris.graphs[graph]))

    # Most often nothing differs, which two sums of hashes show without holding either side.
    if sum(hash("".join(quad)) for quad in wanted) == sum(hash("".join(q)) for q in stored()):
        return Change()
    missing, surplus = set(wanted), []
    for quad in stored():
        if quad in missing:
            missing.remove(quad)
        else:
            surplus.append(quad)
    return Change(sorted(missing), surplus)


def _head(snapshot: Snapshot, action: Id) -> Quad:
    iris = snapshot.iris
    return iris.project, terms.name("rg:latestAction"), iris.term(action), iris.graphs[Graph.INDEX]
