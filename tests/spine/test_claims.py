"""Making, correcting and curating claims, through the API and the command line."""

import pytest

from tests.support import add_source, all_quads, draft, rows, say, who

TEXT = "Lucas Mena vendió la mina El Salto a Inés Rojas. Lucas Mena firmó. Lucas Mena firmó."
SALE = "Lucas Mena vendió la mina El Salto a Inés Rojas."
PARTIES = {"subject": "Lucas Mena", "object": "la mina El Salto", "recipient": "Inés Rojas"}


@pytest.fixture
def source(project):
    return add_source(project, TEXT, reference="Notaría 1, f. 3")


@pytest.fixture
def sale(api, source):
    made = api.post("/api/claims", json=draft(source, SALE, verb="vendió", roles=PARTIES))
    assert made.status_code == 201, made.text
    return made.json()["claim"]


def problems(response):
    return {each["where"]: each["message"] for each in response.json()["error"]["problems"]}


def test_the_verb_gives_a_claim_its_kind_and_roles(sale):
    assert sale["kind"] == "sale"
    assert [p["role"] for p in sale["participants"]] == ["seller", "goods", "buyer"]
    assert {e["name"] for e in sale["entities"].values()} == {"Lucas Mena", "Inés Rojas"}
    assert TEXT[sale["grounding"]["start"] : sale["grounding"]["end"]] == SALE


@pytest.mark.parametrize(
    ("quote", "start", "reason"),
    [
        ("Lucas Mena compró", None, "not in the text"),
        (SALE, 3, "not at those offsets"),
        ("Lucas Mena firmó.", None, "occur 2 times"),
    ],
)
def test_a_quote_must_match_its_source_at_its_offsets(project, api, source, quote, start, reason):
    before = all_quads(project)
    claim = draft(source, quote, start=start, verb="firmó", roles={"subject": "Lucas Mena"})
    refused = api.post("/api/claims", json=claim)
    assert refused.status_code == 422
    assert reason in problems(refused)["grounding.quote"]
    assert all_quads(project) == before


def test_a_repeated_phrase_is_taken_with_its_offsets(api, source):
    start = TEXT.rindex("Lucas Mena firmó.")
    claim = draft(source, "Lucas Mena firmó.", start=start, verb="firmó", roles={"subject": "Mena"})
    assert api.post("/api/claims", json=claim).json()["claim"]["grounding"]["start"] == start


def test_the_same_claim_is_not_stored_twice(api, source, sale):
    again = api.post("/api/claims", json=draft(source, SALE, verb="vendió", roles=PARTIES))
    assert again.status_code == 409
    assert sale["id"] in again.json()["error"]["message"]


def test_a_correction_supersedes_names_the_old_claim_and_can_be_undone(api, sale):
    corrected = api.post(f"/api/claims/{sale['id']}/correction", json={"date": "1790"}).json()
    new = corrected["claim"]
    assert (new["supersedes"], new["date"]["edtf"]) == (sale["id"], "1790")
    assert new["participants"] == sale["participants"]
    old = api.get(f"/api/claims/{sale['id']}").json()
    assert (old["status"], old["superseded_by"], old["date"]) == ("superseded", new["id"], None)

    stale = api.post(f"/api/claims/{sale['id']}/correction", json={"date": "1791"})
    assert stale.status_code == 409
    assert new["id"] in stale.json()["error"]["message"]

    assert api.post(f"/api/actions/{corrected['action']}/undo").status_code == 200
    assert api.get(f"/api/claims/{sale['id']}").json() == sale
    assert api.get(f"/api/claims/{new['id']}").json()["status"] == "withdrawn"


def test_a_new_verb_recasts_the_roles(api, sale):
    changed = api.post(f"/api/claims/{sale['id']}/correction", json={"verb": "mostró"}).json()
    assert changed["claim"]["kind"] == "statement"
    assert [p["role"] for p in changed["claim"]["participants"]] == list(PARTIES)


def test_a_correction_shows_the_entries_that_it_will_change_before_it_is_saved(project, cli, sale):
    before = all_quads(project)
    arguments = ("claim", "correct", sale["id"], "--recipient", "Rosa Lemos", "-p", project.path)
    preview = cli(*arguments, "--dry-run", "--json").json()
    assert {e["name"] for e in preview["entities"]} == {"Lucas Mena", "Inés Rojas", "Rosa Lemos"}
    assert all_quads(project) == before

    saved = cli(*arguments, "--json").json()["claim"]
    assert {p["role"]: p["text"] for p in saved["participants"]} == {
        "seller": "Lucas Mena",
        "goods": "la mina El Salto",
        "buyer": "Rosa Lemos",
    }


def test_a_person_can_write_every_field(api, source):
    fields = {
        "type": "argument",
        "quotation": "free_indirect",
        "doubt": "probable",
        "grounds": 'a "quoted" \\u0022 ground\nover two lines',
        "warrant": "w",
        "backing": "b",
        "qualifier": "q",
        "rebuttal": "r",
        "amount": "007 pesos",
        "content": "que sí",
        "negated": True,
        "modality": "reported",
        "first_person": True,
        "standing": "party",
        "date": {"edtf": "-0043-03-15~", "calendar": "julian", "text": "hacia los idus"},
    }
    made = api.post("/api/claims", json=draft(source, SALE, verb="vendió", roles=PARTIES, **fields))
    assert made.status_code == 201, made.text
    stored = api.get(f"/api/claims/{made.json()['claim']['id']}").json()
    assert {name: stored[name] for name in fields} == fields


def test_a_note_stands_without_participants_or_source(api):
    note = api.post("/api/claims", json={"text": "La mina cambió de dueño.", "type": "analysis"})
    assert note.json()["claim"]["support"] == "inferred"


@pytest.mark.parametrize(
    ("changes", "where", "reason"),
    [
        ({"roles": {}}, "claim", "needs someone who takes part"),
        ({"verb": None}, "claim", "needs a verb"),
        (
            {"roles": {"seller": "Lucas Mena", "goods": {"text": "Inés Rojas", "type": "person"}}},
            "claim",
            "a person is never goods",
        ),
        ({"kind": "birth", "roles": {"seller": "Lucas Mena"}}, "participants.0.role", "no seller"),
        ({"kind": "duel"}, "kind", "is not one of"),
        ({"date": "1750-02-31"}, "date", "28 days"),
    ],
)
def test_malformed_data_is_refused_whole_with_field_and_reason(
    project, api, source, changes, where, reason
):
    before = all_quads(project)
    claim = draft(source, SALE, **({"verb": "vendió", "roles": PARTIES} | changes))
    refused = api.post("/api/claims", json=claim)
    assert refused.status_code == 422
    assert reason in problems(refused)[where]
    assert all_quads(project) == before


def test_a_person_who_is_sold_has_a_role_of_their_own(project):
    roles = PARTIES | {"object": {"text": "Juana", "type": "person"}}
    claim = say(project, "Lucas Mena vendió a Juana a Inés Rojas.", roles, verb="vendió")
    assert claim.in_role("person_transferred")[0].text == "Juana"
    assert not rows(project, "SELECT * { GRAPH ?g { ?s crm:P24_transferred_title_of ?o } }")


def test_a_historical_impossibility_is_a_warning(project, api, source):
    burial = say(project, "Entierro de Lucas Mena.", {"buried": "Lucas Mena"}, date="1780")
    made = api.post(
        "/api/claims", json=draft(source, SALE, verb="vendió", roles=PARTIES, date="1790")
    )
    assert made.status_code == 201
    [warning] = made.json()["warnings"]
    assert "after their burial in 1780" in warning["message"]
    assert warning["entity"] == who(burial, "buried")


def test_a_child_older_than_its_parent_is_a_warning(project, api):
    say(project, "Nació Ana Mena.", {"newborn": "Ana Mena"}, date="1700")
    say(project, "Ana Mena, hija de Lucas Mena.", {"child": "Ana Mena", "father": "Lucas Mena"})
    source = add_source(project, "Nació Lucas Mena.")
    born = draft(source, "Nació Lucas Mena.", roles={"newborn": "Lucas Mena"}, date="1720")
    [warning] = api.post("/api/claims", json=born).json()["warnings"]
    assert "older than their parent" in warning["message"]


def test_claims_and_entities_have_their_own_curation_states(project, cli, sale):
    entity, at = sale["about"][0], ("-p", project.path)
    assert cli("curate", sale["id"], entity, *at).code == 0
    assert project.claims.get(sale["id"]).curation == "curated"
    assert project.entities.get(entity).curation == "verified"
    for target, state in ((sale["id"], "verified"), (entity, "curated"), (entity, "merged")):
        refused = cli("curate", target, "--state", state, *at)
        assert (refused.code, f"not {state}" in refused.err) == (1, True)


def test_only_what_is_affirmed_asserted_and_in_force_is_a_fact(project, cli, api, source, sale):
    for stance in ({"negated": True}, {"modality": "reported"}, {"modality": "intended"}):
        api.post("/api/claims", json=draft(source, SALE, verb="vendió", roles=PARTIES, **stance))
    facts = "SELECT ?seller { ?s a crm:E96_Purchase ; crm:P23_transferred_title_from/rdfs:label ?seller }"
    assert rows(project, facts) == [{"seller": "Lucas Mena"}]
    assert len(rows(project, "SELECT * { ?c a rg:Claim GRAPH ?c { ?s a crm:E96_Purchase } }")) == 4
    assert len(rows(project, "SELECT * { ?p a crm:E21_Person }")) == 2

    assert cli("reject", sale["id"], "-p", project.path).code == 0
    assert rows(project, facts) == []


@pytest.mark.parametrize(
    ("verb", "language", "kind"),
    [
        ("se casó", "es", "marriage"),
        ("fue bautizada", "es", "baptism"),
        ("was born", "en", "birth"),
        ("fue vendida", "es", "statement"),
    ],
)
def test_a_verb_of_two_words_gives_its_kind_too(project, verb, language, kind):
    roles = {"subject": {"text": "Inés Rojas", "type": "person"}}
    claim = say(project, f"Inés Rojas {verb}.", roles, verb=verb, language=language)
    assert claim.kind == kind


def test_a_date_is_in_its_sources_calendar_unless_it_names_another(project, api, cli):
    source = add_source(project, TEXT, calendar="julian")

    def calendar(path, body):
        claim = api.post(path, json=body).json()["claim"]
        return claim["id"], claim["date"]["calendar"]

    body = draft(source, SALE, verb="vendió", roles=PARTIES)
    sale, found = calendar("/api/claims", body | {"date": "1700-03-04"})
    assert found == "julian"
    named = {"date": {"edtf": "1700-03-15", "calendar": "gregorian"}}
    sale, found = calendar(f"/api/claims/{sale}/correction", named)
    assert found == "gregorian"
    sale, found = calendar(f"/api/claims/{sale}/correction", {"date": "1700-03-16"})
    assert found == "gregorian"

    def dated(*arguments):
        claim = cli("claim", *arguments, "--json", "-p", project.path).json()["claim"]
        return claim["id"], (claim["date"]["edtf"], claim["date"]["calendar"])

    sale, found = dated("correct", sale, "--calendar", "julian")
    assert found == ("1700-03-16", "julian")
    assert dated("correct", sale, "--date", "1700-02-29")[1] == ("1700-02-29", "julian")
    given = ("--source", source, "--quote", SALE, "--verb", "vendió", "--subject", "Lucas Mena")
    assert dated("add", *given, "--date", "1701")[1] == ("1701", "julian")
