"""The project as RDF: counting, querying and rebuilding."""

from collections.abc import Sequence

from regesta.model.accounts import AccountRole
from regesta.model.base import Value
from regesta.model.formats import ResultFormat, Serialised, TripleFormat
from regesta.model.identity import EntityType
from regesta.project.subject import Subject
from regesta.project.workspace import Workspace
from regesta.project.writing.shelf import Shelf
from regesta.store import terms
from regesta.store.mapping.states import CRM_CLASSES
from regesta.store.sparql.pool import QueryPool
from regesta.store.terms import Graph


class Overview(Value):
    """A project in numbers. Claims are those in force, unless a count says otherwise."""

    title: str | None
    languages: tuple[str, ...]
    base_iri: str
    format: int
    sources: int
    claims: int
    entities: int
    entities_by_type: dict[EntityType, int]
    proposals: int
    """Claims that wait for a person, and are stated nowhere."""
    rejected: int
    superseded: int
    contested: int
    actions: int


class Rebuilt(Value):
    """How many derived triples were missing or wrong. None are, in a sound project."""

    added: int
    removed: int


class Graphs(Subject):
    def overview(self) -> Overview:
        snapshot, settings = self._read(), self._workspace.settings

        def count(graph: Graph, predicate: str, value: str) -> int:
            where = snapshot.iris.graphs[graph]
            rows = snapshot.select(
                "count", graph=where, predicate=terms.name(predicate), value=terms.name(value)
            )
            return int(rows[0]["n"])

        by_type = {kind: count(Graph.ENTITIES, "rdf:type", c) for kind, c in CRM_CLASSES.items()}
        return Overview(
            title=settings.title,
            languages=settings.languages,
            base_iri=settings.base_iri,
            format=settings.format,
            sources=count(Graph.ENTITIES, "rdf:type", "crm:E31_Document"),
            claims=count(Graph.INDEX, "rg:claimStatus", "rg:current"),
            entities=sum(by_type.values()),
            entities_by_type=by_type,
            proposals=count(Graph.INDEX, "rg:claimStatus", "rg:proposal"),
            rejected=count(Graph.INDEX, "rg:claimStatus", "rg:rejected"),
            superseded=count(Graph.INDEX, "rg:claimStatus", "rg:superseded"),
            contested=count(Graph.INDEX, "rg:corroboration", "rg:contested"),
            actions=count(Graph.LEDGER, "rdf:type", "rg:Action"),
        )

    def query(self, query: str, *, format: ResultFormat = ResultFormat.JSON) -> str:
        """Run read-only SPARQL under the project's limits, with the usual prefixes declared.

        The result is in a W3C results format, or in Turtle for CONSTRUCT and DESCRIBE.
        """
        return self.answer(query, results=format).text

    def answer(
        self,
        query: str,
        *,
        results: ResultFormat = ResultFormat.JSON,
        triples: TripleFormat = TripleFormat.TURTLE,
        default_graphs: Sequence[str] = (),
        named_graphs: Sequence[str] = (),
    ) -> Serialised:
        """The same with all that the SPARQL Protocol can ask. Graphs given override `FROM`."""
        pool = self._workspace.service(_query_pool)
        formats = ResultFormat(results), TripleFormat(triples)
        return pool.run(query, *formats, default_graphs, named_graphs)

    def rebuild(self) -> Rebuilt:
        """Derive the entities, the facts and the index anew from the records."""
        self._require(AccountRole.CURATOR)
        change = self._workspace.store.rebuild()
        start_afresh(self._workspace)
        return Rebuilt(added=len(change.add), removed=len(change.remove))


def start_afresh(workspace: Workspace) -> None:
    """Drop every index and cache, after a change to the store that was not an action."""
    for reset in workspace.on_rebuild:
        reset()
    workspace.service(Shelf).clear()


def _query_pool(workspace: Workspace) -> QueryPool:
    folder = workspace.folder.derived / "checkpoints"
    pool = QueryPool(workspace.store, folder, workspace.settings.limits)
    workspace.on_rebuild.append(pool.checkpoints.expire)
    return pool
