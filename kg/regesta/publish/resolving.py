"""Following an IRI to what now stands for it, and describing that."""

import re
from typing import Any

import pyoxigraph as ox

from regesta.errors import NotFoundError
from regesta.model.base import Id, Record
from regesta.model.claims import Claim
from regesta.model.identity import Entity
from regesta.model.namespaces import expand
from regesta.model.resources import Fate, Resolution
from regesta.model.states import ClaimState, EntityState
from regesta.store import terms
from regesta.store.nodes import owned
from regesta.store.snapshot import Snapshot
from regesta.store.terms import Graph

_NAME = re.compile(r"([a-z0-9]+)((?:-[a-z0-9]+)*)")
_FACT = "-fact"


def resolve(snapshot: Snapshot, name: str, *, follow: bool) -> Resolution:
    """With `follow` off, a merged entity and a corrected claim are found as they were left."""
    parts = _NAME.fullmatch(name)
    if not parts or not snapshot.many(Record, [parts[1]]):
        raise NotFoundError(f"There is nothing with the id {name!r} in this project.")
    record, suffix, iri = parts[1], parts[2], snapshot.iris.iri(name)
    if not snapshot.live([record]):
        return Resolution(name=name, iri=iri, fate=Fate.WITHDRAWN)
    if record[0] == Claim.prefix and f"{suffix}-".startswith(f"{_FACT}-"):
        now = _present_fact(snapshot, record)
    elif suffix:
        if f"<{iri}>" not in {str(quad.subject) for quad in _with_parts(snapshot, record)}:
            raise NotFoundError(f"{record} has no part {suffix[1:]!r}.")
        now = record
    else:
        now = _successor(snapshot, record) if follow else record
    if now == name:
        return Resolution(name=name, iri=iri, fate=Fate.FOUND)
    return Resolution(name=name, iri=iri, fate=Fate.MOVED, see=now)


def description(snapshot: Snapshot, found: Resolution) -> list[ox.Quad]:
    """What is said of something, in the default graph. A claim's proposition keeps its own graph,
    since the claim may deny it or only report it."""
    iris = snapshot.iris
    record = iris.id(found.iri)
    if found.fate is Fate.WITHDRAWN:
        said = found.iri, expand("dcterms:type"), expand("rg:withdrawn")
        return [ox.Quad(*map(ox.NamedNode, said))]
    quads: Any
    if found.name != record:
        quads = owned(snapshot, [Graph.FACTS], [record])
    else:
        is_claim = record[0] == Claim.prefix
        quads = [
            quad
            for quad in _with_parts(snapshot, record)
            if not (is_claim and str(quad.graph_name) == iris.graphs[Graph.FACTS])
        ]
        itself = [iris.term(record)]
        quads += snapshot.backend.referring(iris.graphs[Graph.FACTS], None, itself)
        ledger, target = iris.graphs[Graph.LEDGER], terms.name("oa:hasTarget")
        judging: Any = snapshot.backend.referring(ledger, target, itself)
        verdicts = snapshot.live(iris.id(quad.subject.value) for quad in judging)
        quads += owned(snapshot, [Graph.LEDGER], verdicts)
    flat = (q if q.graph_name.value == found.iri else ox.Quad(*q.triple) for q in quads)
    return sorted(set(flat), key=lambda q: _rank(q, found.iri))


def _rank(quad: Any, iri: str) -> tuple[bool, bool, str, str]:
    """The thing itself comes first, then its parts, and a claim's own graph last."""
    subject = quad.subject.value
    return (
        isinstance(quad.graph_name, ox.NamedNode),
        not subject.startswith(iri),
        subject,
        str(quad),
    )


def _with_parts(snapshot: Snapshot, record: Id) -> list[ox.Quad]:
    return [*owned(snapshot, Graph, [record]), *snapshot.backend.quads(snapshot.iris.term(record))]


def _successor(snapshot: Snapshot, record: Id) -> Id:
    if record[0] == Entity.prefix:
        return snapshot.states(EntityState, [record])[record].merged_into or record
    while record[0] == Claim.prefix:
        later = snapshot.states(ClaimState, [record])[record].superseded_by
        if later is None:
            break
        record = later
    return record


def _present_fact(snapshot: Snapshot, claim: Id) -> str:
    """The fact that the claim now helps to state, or else the claim itself."""
    claim = _successor(snapshot, claim)
    iris, by = snapshot.iris, terms.name("rg:statedIn")
    facts: Any = snapshot.backend.referring(iris.graphs[Graph.FACTS], by, [iris.term(claim)])
    return str(facts[0].subject.value.removeprefix(iris.records)) if facts else claim
