"""The formats in which results and graphs leave a project."""

from enum import StrEnum

from regesta.model.base import Value


class ResultFormat(StrEnum):
    """For the rows of SELECT and the answer of ASK."""

    JSON = "json"
    XML = "xml"
    CSV = "csv"
    TSV = "tsv"

    @property
    def media_type(self) -> str:
        return _RESULT_TYPES[self]


class TripleFormat(StrEnum):
    """For one graph."""

    TURTLE = "turtle"
    JSONLD = "jsonld"
    NTRIPLES = "ntriples"
    RDFXML = "rdfxml"

    @property
    def media_type(self) -> str:
        return _TRIPLE_TYPES[self]


class Serialised(Value):
    media_type: str
    text: str


_RESULT_TYPES = {
    ResultFormat.JSON: "application/sparql-results+json",
    ResultFormat.XML: "application/sparql-results+xml",
    ResultFormat.CSV: "text/csv",
    ResultFormat.TSV: "text/tab-separated-values",
}
_TRIPLE_TYPES = {
    TripleFormat.TURTLE: "text/turtle",
    TripleFormat.JSONLD: "application/ld+json",
    TripleFormat.NTRIPLES: "application/n-triples",
    TripleFormat.RDFXML: "application/rdf+xml",
}


class ExportFormat(StrEnum):
    NQUADS = "nquads"
    TRIG = "trig"
    TURTLE = "turtle"
    JSONLD = "jsonld"
    CSV = "csv"
    GRAPHML = "graphml"

    @property
    def suffix(self) -> str:
        return _EXPORTS[self][0]

    @property
    def media_type(self) -> str:
        return _EXPORTS[self][1]


_EXPORTS = {
    ExportFormat.NQUADS: (".nq", "application/n-quads"),
    ExportFormat.TRIG: (".trig", "application/trig"),
    ExportFormat.TURTLE: (".ttl", "text/turtle"),
    ExportFormat.JSONLD: (".jsonld", "application/ld+json"),
    ExportFormat.CSV: (".zip", "application/zip"),
    ExportFormat.GRAPHML: (".graphml", "application/graphml+xml"),
}
