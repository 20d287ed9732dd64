"""IRIs resolve, and never die."""

import pytest
import rdflib
from fastapi.responses import HTMLResponse
from fastapi.testclient import TestClient

from regesta import EntityDetails
from regesta.model.namespaces import expand
from regesta_api.http.app import create_app
from tests.linked_data.archive import BASE, SALE, sale
from tests.support import say, who

SYNTAXES = {"text/turtle": "turtle", "application/ld+json": "json-ld"}
BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}


def term(name):
    return rdflib.URIRef(expand(name) if ":" in name else f"{BASE}id/{name}")


def fetched(client, path, accept="text/turtle"):
    response = client.get(path, headers={"Accept": accept})
    assert response.headers["content-type"].startswith(accept), response.text
    return rdflib.Dataset().parse(data=response.text, format=SYNTAXES[accept])


def leads_to(client, name):
    response = client.get(f"/id/{name}")
    assert response.status_code == 303, response.text
    return response.headers["location"]


@pytest.mark.parametrize("accept", SYNTAXES)
def test_an_entity_leads_to_its_facts_and_these_to_their_quotes(client, made, accept):
    lucas, fact = fetched(client, f"/id/{made.lucas}", accept), f"{made.sale.id}-fact"
    assert (term(made.lucas), rdflib.RDF.type, term("crm:E21_Person")) in lucas
    assert (term(fact), term("rg:hasSeller"), term(made.lucas)) in lucas
    assert (None, term("rg:statedIn"), term(made.sale.id)) in fetched(client, f"/id/{fact}", accept)
    claim = fetched(client, f"/id/{made.sale.id}", accept)
    assert (None, term("oa:exact"), rdflib.Literal(SALE)) in claim
    assert (None, term("rg:outcome"), term("rg:confirm")) in claim


def test_a_denied_event_is_only_ever_in_its_claims_own_graph(client, made):
    event = None, rdflib.RDF.type, term("crm:E96_Purchase")
    assert event not in fetched(client, f"/id/{made.denial.id}")
    dataset = fetched(client, f"/id/{made.denial.id}", "application/ld+json")
    assert event not in dataset
    assert event in dataset.graph(term(made.denial.id))


def test_every_iri_that_the_project_uses_resolves(client, shelved):
    quads = shelved.workspace.store.backend.quads()
    used = {end.value for q in quads for end in (q.subject, q.graph_name) if end.value != BASE}
    resources = shelved.resources
    names = [iri.removeprefix(f"{BASE}id/") for iri in used if iri.startswith(f"{BASE}id/")]
    assert {resources.resolve(name).fate for name in names} == {"found", "moved", "withdrawn"}
    for graph in (iri.removeprefix(BASE) for iri in used if "/graph/" in iri):
        assert len(fetched(client, f"/{graph}")) > 0


def test_a_corrected_claim_leads_to_its_successor_and_can_still_be_read(client, made):
    old = made.superseded.id
    assert leads_to(client, old) == made.sale.id
    assert leads_to(client, f"{old}-fact") == f"{made.sale.id}-fact"
    assert leads_to(client, f"{made.denial.id}-event") == made.denial.id
    assert (term(old), term("rg:supersededBy"), None) in fetched(client, f"/id/{old}?follow=false")


def test_published_iris_survive_a_chain_of_merges_and_an_unmerge(client, shelved):
    claim = say(shelved, "Tres.", sale("Abel Uno", "algo", "Beto Dos"), kind="sale")
    other = say(shelved, "Otro.", sale("Ciro Tres", "algo", "Beto Dos"), kind="sale")
    a, b, c = who(claim, "seller"), who(claim, "buyer"), who(other, "seller")
    shelved.entities.merge(a, b)
    shelved.entities.merge(b, c)
    assert leads_to(client, a) == c
    shelved.entities.unmerge(a)
    assert client.get(f"/id/{a}").status_code == 200


def test_what_was_withdrawn_resolves_as_withdrawn_and_the_unknown_does_not(client, made):
    for headers in ({}, BROWSER):
        response = client.get(f"/id/{made.undone.id}", headers=headers)
        assert (response.status_code, "withdrawn" in response.text) == (410, True)
        assert "Efraín" not in response.text
    for unknown in ("c0000000000", f"{made.lucas}-nothing", "a b>"):
        assert client.get(f"/id/{unknown}").status_code == 404
    assert client.get(f"/id/{made.lucas}", headers={"Accept": "image/png"}).status_code == 406


def test_a_browser_gets_a_page_in_which_text_stays_text(client, shelved, made):
    shelved.entities.edit(made.zoila, EntityDetails(name="<script>Zoila</script>"))
    page = client.get(f"/id/{made.zoila}", headers=BROWSER).text
    assert "<h1>&lt;script&gt;Zoila" in page
    assert "<script>" not in page
    assert f'href="./{made.gift.id}-fact"' in page


def test_a_richer_page_can_take_the_plain_ones_place(client, made, monkeypatch):
    def page(request, project, found):
        return HTMLResponse(project.entities.get(found.name).name) if found.name[0] == "e" else None

    monkeypatch.setattr(client.app.state, "resource_page", page, raising=False)
    assert client.get(f"/id/{made.lucas}", headers=BROWSER).text == "Lucas Mena"
    assert made.sale.id in client.get(f"/id/{made.sale.id}", headers=BROWSER).text


def test_the_ontology_and_the_shapes_are_open_and_the_data_is_not(client, shelved, made):
    stranger = TestClient(create_app(shelved), "http://127.0.0.1")
    assert (term("rg:Claim"), None, None) in fetched(stranger, "/ontology")
    assert (term("rg:ClaimShape"), None, None) in fetched(
        stranger, "/shapes", "application/ld+json"
    )
    for path in (f"/id/{made.lucas}", "/graph/facts", "/void", "/api/export?format=nquads"):
        assert stranger.get(path).status_code == 401


def test_void_counts_the_project_and_names_its_endpoint(client, shelved):
    void = rdflib.Namespace("http://rdfs.org/ns/void#")
    graph = fetched(client, "/.well-known/void").default_graph
    assert str(graph.value(rdflib.URIRef(BASE), void.sparqlEndpoint)) == "http://127.0.0.1/sparql"
    people = graph.value(None, void["class"], term("crm:E21_Person"))
    assert int(graph.value(people, void.entities)) == shelved.entities.list(type="person").total
