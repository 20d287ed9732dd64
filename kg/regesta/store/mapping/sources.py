"""Sources, their texts and their mentions."""

from regesta.model.identity import Mention, Span
from regesta.model.sources import (
    Collection,
    Description,
    Extraction,
    Line,
    Original,
    Page,
    Reading,
    Source,
    Text,
)
from regesta.store.layout import Choice, Field, Layout, Link, Part
from regesta.store.mapping.common import ATTRIBUTED, DATE, RECORD, REGION
from regesta.store.terms import Graph

_SOURCE = {"source": Link("rg:source")}
_RANGE = {"start": Field("rg:start"), "end": Field("rg:end")}

DETAILS: dict[str, Field] = {
    "title": Field("rg:title"),
    "reference": Field("rg:reference"),
    "date": DATE,
    "language": Field("rg:language"),
    "calendar": Choice("rg:calendar"),
    "publisher": Field("rg:publisher"),
    "copy_of": Link("rg:copyOf"),
    "collection": Link("rg:collection"),
    "url": Field("rg:url"),
    "names": Field("rg:listedName"),
    "places": Field("rg:listedPlace"),
}

_PAGE = Layout(
    Page,
    ["rg:Page"],
    {
        **_RANGE,
        "number": Field("rg:pageNumber"),
        "label": Field("rdfs:label"),
        "image": Field("rg:image"),
        "width": Field("rg:width"),
        "height": Field("rg:height"),
    },
)
_LINE = Layout(
    Line,
    ["rg:Line"],
    {
        **_RANGE,
        "key": Field("rg:lineKey"),
        "written": Field("rg:written"),
        "region": Part("rg:region", "region", REGION),
    },
)
_SPAN = Layout(Span, ["rg:Span"], {**_RANGE, "form": Field("rg:form")})

LAYOUTS = [
    Layout(Source, ["rg:Source"], {**RECORD, "key": Field("rg:sourceKey")}, graph=Graph.SOURCES),
    Layout(
        Original,
        ["rg:Original"],
        {
            **RECORD,
            "source": Link("rg:originalOf"),
            "file": Field("rg:fileName"),
            "sha256": Field("rg:sha256"),
            "folder": Field("rg:folderDigest"),
            "media_type": Field("dcterms:format"),
        },
        graph=Graph.SOURCES,
    ),
    Layout(
        Collection,
        ["rg:Collection"],
        {**ATTRIBUTED, "name": Field("rdfs:label"), "languages": Field("rg:language")},
        graph=Graph.SOURCES,
    ),
    Layout(
        Description,
        ["rg:Description"],
        {**ATTRIBUTED, **DETAILS, "source": Link("rg:describes")},
        graph=Graph.SOURCES,
    ),
    Layout(
        Text,
        ["rg:Text", "crm:E33_Linguistic_Object"],
        {
            **RECORD,
            "source": Link("rg:textOf"),
            "replaces": Link("prov:wasRevisionOf"),
            "content": Field("crm:P190_has_symbolic_content"),
            "pages": Part("rg:page", "page", _PAGE),
            "lines": Part("rg:line", "line", _LINE),
        },
        graph=Graph.SOURCES,
    ),
    Layout(
        Reading,
        ["rg:Reading"],
        {
            **ATTRIBUTED,
            "source": Link("rg:readingIn"),
            "line": Field("rg:lineKey"),
            "content": Field("rdf:value"),
            "corrects": Link("prov:wasRevisionOf"),
        },
        graph=Graph.SOURCES,
    ),
    Layout(
        Mention,
        ["rg:Mention"],
        {
            **RECORD,
            **_SOURCE,
            "text": Link("rg:inText"),
            "corrects": Link("rg:correctsMention"),
            "name": Field("rdfs:label"),
            "type": Choice("rg:mentionType"),
            "named": Field("rg:named", omit=True),
            "sex": Choice("rg:sex"),
            "language": Field("rg:language"),
            "scope": Field("rg:scope"),
            "identifier": Field("rg:identifier"),
            "spans": Part("rg:span", "span", _SPAN),
        },
        graph=Graph.SOURCES,
    ),
    Layout(
        Extraction,
        ["rg:Extraction"],
        {**RECORD, "text": Link("rg:readText"), "extractor": Field("rg:extractorVersion")},
    ),
]
