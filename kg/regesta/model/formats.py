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
