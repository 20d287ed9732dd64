"""Our terms against the official vocabularies, and against our own ontology."""

import re
from functools import cache

import pyoxigraph as ox
import pytest

from regesta import ClaimDraft
from regesta.model.namespaces import PREFIXES, shorten
from regesta.model.vocabulary import default_vocabulary
from regesta.resources import bundled, turtle_files
from regesta.store.query_files import PROLOGUE
from tests.support import add_source, draft

OFFICIAL = {
    "crm": "cidoc_crm_v7.1.3.rdf",
    "inf": "CRMinf_v1.2.1.rdf",
    "prov": "prov-o.ttl",
    "oa": "oa.ttl",
}
ROOT = bundled("ontology").parent


@cache
def vocabularies(shared):
    store = ox.Store()
    for file in [
        *(shared / "vocab" / name for name in OFFICIAL.values()),
        *turtle_files("ontology"),
    ]:
        store.load(path=file, base_iri="http://example.org/")
    return store


def defined(store):
    return {
        shorten(row[0].value)
        for row in store.query("SELECT DISTINCT ?s { ?s a ?c FILTER isIRI(?s) }")
    }


def terms_in_use(prefixes):
    """Every prefixed name in the code, the queries, the shapes and the ontology."""
    pattern = re.compile(rf"\b(?:{'|'.join(prefixes)}):[A-Za-z][\w-]*(?![\w{{])")
    folders = [ROOT / name for name in ("kg", "api", "shapes", "ontology")]
    files = [f for d in folders for f in d.rglob("*") if f.suffix in (".py", ".rq", ".ttl")]
    return {term for file in files for term in pattern.findall(file.read_text(encoding="utf-8"))}


def violations(store, quads):
    """Triples whose subject or object is not of the class that the property requires."""
    data = ox.Store()
    data.extend(store)
    data.extend(ox.Quad(q.subject, q.predicate, q.object, ox.NamedNode("urn:data")) for q in quads)
    official = " || ".join(f'STRSTARTS(STR(?p), "{PREFIXES[prefix]}")' for prefix in OFFICIAL)
    query = f"""{PROLOGUE} SELECT DISTINCT ?p ?class {{
        {{ ?p rdfs:domain ?class GRAPH <urn:data> {{ ?node ?p [] }} }} UNION
        {{ ?p rdfs:range ?class GRAPH <urn:data> {{ [] ?p ?node }} }}
        FILTER(({official}) && isIRI(?class) && isIRI(?node) && ?class != owl:Thing)
        FILTER NOT EXISTS {{
            {{ GRAPH <urn:data> {{ ?node a ?own }} }} UNION {{ ?node a ?own }}
            ?own rdfs:subClassOf* ?class
        }}
    }}"""
    return {(shorten(p.value), shorten(c.value)) for p, c in data.query(query)}


def test_every_outside_term_that_we_use_exists(shared):
    used = terms_in_use(OFFICIAL)
    assert "crm:P4_has_time-span" in used
    assert used - defined(vocabularies(shared)) == set()


def test_every_term_of_ours_is_defined_with_a_comment():
    store = ox.Store()
    for file in turtle_files("ontology"):
        store.load(path=file)
    commented = store.query(f"{PROLOGUE} SELECT ?s {{ ?s rdfs:comment [] }}")
    used = {term for term in terms_in_use(["rg"]) if not term.endswith("Shape")}
    assert used - {shorten(row[0].value) for row in commented} == set()


@pytest.fixture
def every_kind(project):
    """A claim of each kind, with every role that the kind admits filled."""
    vocabulary = default_vocabulary()
    source = add_source(project, "Todo.")
    for kind in vocabulary.kinds.values():
        roles = {
            name: {"text": f"Name {name}", "type": min(vocabulary.roles[name].types or ["thing"])}
            for name in sorted(kind.roles)
        }
        fields = {"kind": kind.name, "verb": "hizo", "date": "-0043/1750", "amount": "3 pesos"}
        project.claims.create(ClaimDraft(**draft(source, "Todo.", roles=roles, **fields)))
    return project


def test_what_we_store_keeps_to_every_domain_and_range(shared, every_kind):
    workspace = every_kind.workspace
    quads = list(workspace.store.backend.quads())
    # A mention is of its entity's class; the store leaves that unsaid so that people count once.
    typed = workspace.store.backend.oxigraph.query(
        f"{PROLOGUE} CONSTRUCT {{ ?m a ?class }} {{ ?m rg:identifiedAs/a ?class }}",
        use_default_graph_as_union=True,
    )
    quads += [ox.Quad(*triple) for triple in typed]
    assert violations(vocabularies(shared), quads) == set()


def test_the_check_of_domains_and_ranges_can_fail(shared):
    turtle = f"{PROLOGUE} <urn:a> a crm:E21_Person ; crm:P24_transferred_title_of <urn:a> ."
    wrong = ox.parse(turtle, format=ox.RdfFormat.TURTLE)
    found = violations(vocabularies(shared), wrong)
    assert ("crm:P24_transferred_title_of", "crm:E8_Acquisition") in found
