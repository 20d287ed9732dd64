"""Plain CIDOC CRM in one graph: the facts, and behind each its claims, quotes and verdicts.

No claim's own proposition is in it, so nothing denied, reported, rejected or superseded becomes
an event. Records come with all that they link to, which is what the shapes ask.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from regesta.model.base import Id
from regesta.model.claims import Claim
from regesta.model.identity import Entity, Mention
from regesta.model.namespaces import expand
from regesta.model.provenance import Action
from regesta.model.sources import Collection, Source, Text
from regesta.model.verdicts import SettingAside, Taking, Verdict, VerdictNote
from regesta.model.vocabulary import Vocabulary
from regesta.publish.ontology import standard_classes, triples_of
from regesta.store.mapping.states import CRM_CLASSES
from regesta.store.nodes import links, owned, pages
from regesta.store.snapshot import Snapshot
from regesta.store.store import Store
from regesta.store.terms import RECORDED, A, Graph, name

_GRAPHS = {
    Claim.prefix: (Graph.FACTS, Graph.LEDGER, Graph.INDEX),
    Entity.prefix: (Graph.ENTITIES, Graph.FACTS, Graph.LEDGER),
    Mention.prefix: (Graph.SOURCES, Graph.INDEX),
    Source.prefix: (Graph.ENTITIES, Graph.SOURCES),
}
# The project's own working history, which the full exports carry.
_LEFT_OUT = {expand(p) for p in ("prov:wasRevisionOf", "rg:episode", "rg:run", "rg:undoes")}
_TYPE, _LABEL = (ox.NamedNode(expand(term)) for term in ("rdf:type", "rdfs:label"))


def crm_triples(store: Store, vocabulary: Vocabulary, project: Path) -> Iterator[ox.Triple]:
    above = standard_classes(triples_of("ontology", project))
    for kind in vocabulary.kinds.values():
        yield ox.Triple(ox.NamedNode(kind.iri), _TYPE, ox.NamedNode(expand("crm:E55_Type")))
        yield ox.Triple(ox.NamedNode(kind.iri), _LABEL, ox.Literal(kind.name))
    for quads in _described(store):
        triples: dict[ox.Triple, None] = {}
        for quad in sorted(quads, key=lambda each: each.subject.value):
            triples[quad.triple] = None
            # Other systems should not need our ontology to know a relationship for an event.
            for wider in above.get(quad.object, ()) if quad.predicate == _TYPE else ():
                triples[ox.Triple(quad.subject, _TYPE, wider)] = None
        yield from triples
    documented_in = ox.NamedNode(expand("crm:P70i_is_documented_in"))
    for row in store.read().select("fact_sources"):
        yield ox.Triple(ox.NamedNode(row["fact"]), documented_in, ox.NamedNode(row["source"]))


def _described(store: Store) -> Iterator[list[Any]]:
    """The quads of the documents, entities and facts, and then of all that these lead to."""
    level = _starting_points(store.read())
    seen = set(level)
    while level:
        further: set[Id] = set()
        for prefix in dict.fromkeys(record[0] for record in level):
            for page in pages((record for record in level if record[0] == prefix), 250):
                snapshot = store.read()
                found: Any = owned(snapshot, _GRAPHS.get(prefix, RECORDED), page)
                quads = [quad for quad in found if not _is_left_out(quad, prefix)]
                further.update(_needed(snapshot, quads), _judgements(snapshot, prefix, page))
                yield quads
        level = sorted(further - seen)
        seen |= further


def _starting_points(snapshot: Snapshot) -> list[Id]:
    iris, backend = snapshot.iris, snapshot.backend
    classes = [name(each) for each in ("crm:E31_Document", *CRM_CLASSES.values())]
    things: Any = backend.referring(iris.graphs[Graph.ENTITIES], A, classes)
    facts: Any = backend.quads(iris.graphs[Graph.FACTS])
    stated_in = ox.NamedNode(expand("rg:statedIn"))
    return [
        *sorted({iris.id(quad.subject.value) for quad in things}),
        *sorted({iris.id(quad.object.value) for quad in facts if quad.predicate == stated_in}),
    ]


def _is_left_out(quad: ox.Quad, prefix: str) -> bool:
    # An action's summary may tell of any claim.
    is_summary = prefix == Action.prefix and quad.predicate == _LABEL
    return is_summary or quad.predicate.value in _LEFT_OUT


def _needed(snapshot: Snapshot, quads: list[ox.Quad]) -> Iterator[Id]:
    recorded = {snapshot.iris.graphs[graph] for graph in RECORDED}
    own = [quad for quad in quads if str(quad.graph_name) in recorded]
    yield from (target for _, _, target in links(snapshot, own))
    for owner, _, target in links(snapshot, quads):
        if (owner[0], target[0]) in (
            (Claim.prefix, Text.prefix),
            (Source.prefix, Collection.prefix),
        ):
            yield target


def _judgements(snapshot: Snapshot, prefix: str, records: list[Id]) -> Iterable[Id]:
    if prefix == Verdict.prefix:
        found = [snapshot.find(m, "verdict", records) for m in (VerdictNote, SettingAside, Taking)]
        return (record.id for each in found for record in each)
    if prefix in (Claim.prefix, Entity.prefix):
        taken = [taking.verdict for taking in snapshot.find(Taking, "result", records)]
        return [*taken, *(verdict.id for verdict in snapshot.find(Verdict, "target", records))]
    return ()
