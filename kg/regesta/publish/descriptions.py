"""The project as a dataset in VoID, and its endpoint as a SPARQL service."""

from collections.abc import Mapping

import pyoxigraph as ox

from regesta.errors import InvalidError
from regesta.model.formats import ExportFormat
from regesta.model.namespaces import PREFIXES
from regesta.model.settings import Settings
from regesta.store.terms import Graph, Iris

DESCRIBING = {
    **PREFIXES,
    "void": "http://rdfs.org/ns/void#",
    "sd": "http://www.w3.org/ns/sparql-service-description#",
    "formats": "http://www.w3.org/ns/formats/",
}
_FORMATS = (
    *(f"SPARQL_Results_{each}" for each in ("JSON", "XML", "CSV", "TSV")),
    *("Turtle", "JSON-LD", "N-Triples", "RDF_XML"),
)


class _Triples(list[ox.Triple]):
    def say(self, subject: ox.NamedNode, predicate: str, *values: ox.NamedNode | str | int) -> None:
        for value in values:
            term = value if isinstance(value, ox.NamedNode) else ox.Literal(value)
            self.append(ox.Triple(subject, _name(predicate), term))


def void(settings: Settings, address: str, counts: Mapping[str, int]) -> list[ox.Triple]:
    """`address` is where the project is served, and `counts` are by prefixed class."""
    out, dataset = _Triples(), _iri(settings.base_iri)
    out.say(dataset, "rdf:type", _name("void:Dataset"))
    out.say(dataset, "dcterms:title", *filter(None, [settings.title]))
    out.say(dataset, "dcterms:language", *settings.languages)
    out.say(dataset, "void:uriSpace", Iris(settings.base_iri).records)
    out.say(dataset, "void:sparqlEndpoint", _iri(f"{address}sparql"))
    dumps = (ExportFormat.NQUADS, ExportFormat.TURTLE)
    out.say(dataset, "void:dataDump", *(_iri(f"{address}api/export?format={f}") for f in dumps))
    used = ("rg", "crm", "inf", "prov", "oa")
    out.say(dataset, "void:vocabulary", *(_iri(PREFIXES[each].rstrip("#")) for each in used))
    out.say(dataset, "rdfs:seeAlso", _iri(f"{address}ontology"), _iri(f"{address}shapes"))
    out.say(dataset, "void:subset", *(_iri(f"{settings.base_iri}graph/{each}") for each in Graph))
    partitions = {_iri(f"{settings.base_iri}void#{c.partition(':')[2]}"): c for c in counts}
    out.say(dataset, "void:classPartition", *partitions)
    for partition, each in partitions.items():
        out.say(partition, "void:class", _name(each))
        out.say(partition, "void:entities", counts[each])
    return out


def service(settings: Settings, address: str) -> list[ox.Triple]:
    out, endpoint = _Triples(), _iri(f"{address}sparql")
    dataset, default = _iri(f"{address}sparql#dataset"), _iri(f"{address}sparql#default")
    graphs = {
        _iri(f"{address}sparql#{each}"): _iri(f"{settings.base_iri}graph/{each}") for each in Graph
    }
    out.say(endpoint, "rdf:type", _name("sd:Service"))
    out.say(endpoint, "sd:endpoint", endpoint)
    out.say(endpoint, "sd:supportedLanguage", _name("sd:SPARQL11Query"))
    out.say(endpoint, "sd:resultFormat", *(_name(f"formats:{each}") for each in _FORMATS))
    out.say(endpoint, "rdfs:seeAlso", _iri(f"{address}void"))
    out.say(endpoint, "sd:defaultDataset", dataset)
    out.say(dataset, "rdf:type", _name("sd:Dataset"))
    out.say(dataset, "rdfs:comment", "Each claim is also a named graph, under the claim's IRI.")
    out.say(dataset, "sd:defaultGraph", default)
    out.say(dataset, "sd:namedGraph", *graphs)
    out.say(default, "rdf:type", _name("sd:Graph"))
    out.say(default, "dcterms:hasPart", *graphs.values())
    for node, graph in graphs.items():
        out.say(node, "rdf:type", _name("sd:NamedGraph"))
        out.say(node, "sd:name", graph)
    return out


def _name(prefixed: str) -> ox.NamedNode:
    prefix, _, local = prefixed.partition(":")
    return ox.NamedNode(DESCRIBING[prefix] + local)


def _iri(value: str) -> ox.NamedNode:
    try:
        return ox.NamedNode(value)
    except ValueError as error:
        raise InvalidError(f"{value!r} is not an address: {error}.") from None
