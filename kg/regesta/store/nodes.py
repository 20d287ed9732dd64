"""A record as the quads that it owns: those of its own node, and of its parts."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import pyoxigraph as ox

from regesta.model.base import Id
from regesta.model.identity import Entity, Mention
from regesta.model.provenance import Action, Actor
from regesta.model.sources import Collection as SourceCollection
from regesta.model.sources import Source, Text
from regesta.store.embedded import EmbeddedBackend
from regesta.store.snapshot import Snapshot
from regesta.store.terms import Graph

T = TypeVar("T")

# Very much refers to these, and no part of their own does.
_HUBS = {each.prefix for each in (Action, Actor, SourceCollection, Entity, Mention, Source, Text)}


def owned(snapshot: Snapshot, graphs: Iterable[Graph], records: Collection[Id]) -> list[ox.Quad]:
    """The records' quads in some graphs. A part may point to its record, or be pointed to."""
    iris, backend = snapshot.iris, snapshot.backend
    owners, quads = set(records), []
    for graph in (iris.graphs[each] for each in graphs):
        level = {iris.iri(record) for record in owners}
        seen = set(level)
        while level:
            outward: Any = backend.about(graph, level)
            pointed_to = [f"<{iri}>" for iri in level if iris.id(iri)[0] not in _HUBS]
            inward: Any = backend.referring(graph, None, pointed_to)
            quads += outward
            ends = [q.object for q in outward] + [q.subject for q in inward]
            near = {end.value for end in ends if type(end) is ox.NamedNode} - seen
            level = {iri for iri in near if iris.id(iri) in owners}
            seen |= level
    return quads


def links(snapshot: Snapshot, quads: Iterable[Any]) -> Iterator[tuple[Id, str, Id]]:
    """The owner, the predicate and the target of each quad that leads to another record."""
    iris = snapshot.iris
    for quad in quads:
        target = quad.object
        if type(target) is ox.NamedNode and target.value.startswith(iris.records):
            owner, other = iris.id(quad.subject.value), iris.id(target.value)
            if owner != other:
                yield owner, quad.predicate.value, other


def links_to(
    snapshot: Snapshot, graphs: Collection[Graph], records: Iterable[Id]
) -> Iterator[tuple[Id, str, Id]]:
    """The same for the quads that lead to these records."""
    iris = snapshot.iris
    for page in pages(map(iris.term, records)):
        for graph in graphs:
            yield from links(snapshot, snapshot.backend.referring(iris.graphs[graph], None, page))


def values_of(snapshot: Snapshot, graph: Graph, predicate: str) -> Iterator[tuple[str, str]]:
    """Every subject of one predicate with its value, as a stream."""
    assert isinstance(snapshot.backend, EmbeddedBackend)
    within = ox.NamedNode(snapshot.iris.graphs[graph][1:-1])
    found: Any = snapshot.backend.oxigraph.quads_for_pattern(
        None, ox.NamedNode(predicate), None, within
    )
    return ((quad.subject.value, quad.object.value) for quad in found)


def pages(items: Iterable[T], size: int = 1000) -> Iterator[list[T]]:
    remaining = iter(items)
    while page := list(islice(remaining, size)):
        yield page
