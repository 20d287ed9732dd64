"""Verdicts, and the one meaning of verified, through the API and the command line."""

import pytest

from regesta import ClaimDraft
from tests.checks.conftest import PARTIES, SALE
from tests.support import all_quads, rows, say, who


def give(client, target, outcome, **more):
    given = client.post("/api/verdicts", json={"target": target, "outcome": outcome, **more})
    assert given.status_code == 201, given.text
    return given.json()["verdict"]


def refusal(response):
    error = response.json()["error"]
    return " ".join([error["message"], *(each["message"] for each in error["problems"])])


@pytest.fixture
def agent(api_as):
    return api_as("curator", "agent", "reading bot")


@pytest.fixture(autouse=True)
def _derived_graphs_equal_a_rebuild(project):
    yield
    drift = project.workspace.store.drift()
    assert not drift.add
    assert not drift.remove


def test_a_verdict_is_one_annotation_in_the_ledger(project, api, sale):
    verdict = give(api, sale.id, "confirm", reasons="As written.")
    found = rows(
        project,
        """SELECT * { ?v a rg:Verdict, oa:Annotation ; oa:motivatedBy oa:assessing ;
           oa:hasTarget ?claim ; rg:outcome rg:confirm ; rg:trust rg:person ; rg:layer "claim" ;
           oa:bodyValue ?why ; prov:wasAttributedTo/rdfs:label ?who .
           ?fact rg:statedIn ?claim ; rg:isVerified true }""",
    )
    assert [(row["why"], row["who"]) for row in found] == [("As written.", verdict["checker"])]


def test_a_persons_verdict_moves_no_curation_and_changes_no_claim(project, api, sale):
    give(api, sale.id, "reject")
    give(api, sale.id, "correct", correction={"date": "1791"})
    assert project.claims.get(sale.id).model_copy(update={"verdicts": ()}) == sale


def test_trust_is_set_by_the_server(project, agent, sale):
    before = all_quads(project)
    for field, value in {"trust": "person", "actor": "owner", "origin": "human"}.items():
        forged = {"target": sale.id, "outcome": "confirm", field: value}
        assert agent.post("/api/verdicts", json=forged).status_code == 422
    assert all_quads(project) == before
    verdict = give(agent, sale.id, "confirm")
    assert (verdict["trust"], verdict["checker"]) == ("model", "reading bot")
    assert project.claims.get(sale.id).verified


def test_a_models_reject_only_shortlists_an_unreviewed_claim(project, agent, sale):
    entity = who(sale, "seller")
    give(agent, sale.id, "reject")
    give(agent, entity, "reject")
    assert project.claims.get(sale.id).curation == "shortlisted"
    assert project.entities.get(entity).curation == "unreviewed"
    project.curation.set([sale.id])
    give(agent, sale.id, "reject")
    assert project.claims.get(sale.id).curation == "curated"


def test_a_model_makes_no_decision_on_a_verdict(api_as, agent, sale):
    verdict = give(agent, sale.id, "correct", correction={"date": "1791"})["id"]
    for client in (agent, api_as("contributor")):
        assert client.post(f"/api/verdicts/{verdict}/take").status_code == 403
        aside = client.post(f"/api/verdicts/{verdict}/set-aside", json={"reasons": "No."})
        assert aside.status_code == 403
    given = api_as("reader").post("/api/verdicts", json={"target": sale.id, "outcome": "reject"})
    assert given.status_code == 403


def test_an_author_cannot_verify_their_own_claim(project, cli, api, sale):
    own = cli("verdict", "confirm", sale.id, "-p", project.path)
    assert own.code == 1
    assert "someone else must confirm it" in own.err
    give(api, sale.id, "confirm")
    cli("verdict", "reject", sale.id, "-p", project.path)
    claim = project.claims.get(sale.id)
    assert claim.verified
    assert [each.ignored for each in claim.verdicts] == [None, "self_check"]


def test_an_author_cannot_verify_by_taking_their_own_correction(project, cli, sale):
    made = cli("verdict", "correct", sale.id, "--set", "date=1791", "-p", project.path, "--json")
    taken = cli("verdict", "take", made.json()["verdict"]["id"], "-p", project.path, "--json")
    assert not project.claims.get(taken.json()["verdicts"][0]["taken"]).verified


def test_the_support_check_verifies_nothing(sale):
    assert (sale.support, sale.verified, sale.verdicts) == ("explicit", False, ())


def test_verified_needs_over_half_and_no_rejection_by_each_latest_verdict(project, api_as, sale):
    first, second, third = (api_as() for _ in range(3))
    steps = [
        (first, "confirm", True),
        (second, "correct", False),
        (first, "confirm", False),
        (third, "confirm", True),
        (second, "reject", False),
        (second, "confirm", True),
    ]
    for checker, outcome, expected in steps:
        give(checker, sale.id, outcome, correction={"date": "1791"} if outcome == "correct" else {})
        assert project.claims.get(sale.id).verified is expected


def test_a_claim_that_rests_on_nothing_is_never_verified(project, api):
    note = project.claims.create(ClaimDraft(text="La mina se agotó.")).claim
    give(api, note.id, "confirm")
    assert not project.claims.get(note.id).verified


def test_a_calculation_that_no_longer_gives_its_result_is_not_verified(project, api, sale):
    query = "SELECT (COUNT(*) AS ?n) { ?sale a crm:E96_Purchase }"
    fields = {"text": "Hubo una venta.", "grounding": {"kind": "calculation", "query": query}}
    count = project.claims.create(ClaimDraft(**fields)).claim
    give(api, count.id, "confirm")
    assert project.claims.get(count.id).verified
    project.curation.set([sale.id], "rejected")
    project.chains.recalculate()
    assert not project.claims.get(count.id).verified


def test_only_a_persons_confirmation_lifts_the_hedge(project, api, agent):
    claim = say(project, "La mina pasó de Lucas Mena a Inés Rojas.", PARTIES, verb="vendió")
    give(agent, claim.id, "confirm")
    assert project.claims.get(claim.id).support == "inferred"
    give(api, claim.id, "confirm")
    assert project.claims.get(claim.id).support == "paraphrase"


def test_a_curator_sets_a_models_verdict_aside_and_both_stay_visible(project, api, agent, sale):
    human = give(api, sale.id, "confirm")["id"]
    verdict = give(agent, sale.id, "reject", reasons="Wrong seller.")["id"]
    aside = api.post(f"/api/verdicts/{verdict}/set-aside", json={"reasons": "It misread."}).json()
    claim = project.claims.get(sale.id)
    assert claim.verified
    assert (claim.verdicts[1].reasons, claim.verdicts[1].set_aside) == (
        "Wrong seller.",
        "It misread.",
    )
    assert api.post(f"/api/verdicts/{human}/set-aside", json={"reasons": "x"}).status_code == 409
    project.history.undo(aside["action"])
    assert not project.claims.get(sale.id).verified


def test_a_note_leaves_the_outcome_standing(project, cli, agent, sale):
    verdict = give(agent, sale.id, "confirm")["id"]
    assert cli("verdict", "note", verdict, "The prompt was cut.", "-p", project.path).code == 0
    claim = project.claims.get(sale.id)
    assert (claim.verified, claim.verdicts[0].notes) == (True, ("The prompt was cut.",))


def test_a_verdict_binds_to_one_claim_and_not_to_its_successor(project, api, sale):
    give(api, sale.id, "confirm")
    successor = project.claims.correct(sale.id, ClaimDraft(amount="600 pesos")).claim
    assert (successor.verified, successor.verdicts) == (False, ())
    late = api.post("/api/verdicts", json={"target": sale.id, "outcome": "confirm"})
    assert late.status_code == 409
    assert successor.id in refusal(late)


def test_a_correction_is_held_until_taken_and_is_then_verified_as_corrected(project, api, agent):
    swapped = PARTIES | {"subject": "Inés Rojas", "recipient": "Lucas Mena"}
    claim = say(project, SALE, swapped, verb="vendió")
    values = {"subject": "Lucas Mena", "buyer": "Inés Rojas", "date": "1790", "verb": "vendió"}
    verdict = give(agent, claim.id, "correct", correction=values)["id"]
    assert project.claims.get(claim.id).status == "current"
    assert api.get("/api/verdicts?waiting=true").json()["total"] == 1
    preview = api.post(f"/api/verdicts/{verdict}/take/preview").json()
    assert {each["name"] for each in preview["entities"]} == {"Lucas Mena", "Inés Rojas"}

    taken = api.post(f"/api/verdicts/{verdict}/take").json()
    new = project.claims.get(taken["verdicts"][0]["taken"])
    assert (new.supersedes, new.verified, new.date.edtf) == (claim.id, True, "1790")
    assert (who(new, "seller"), who(new, "buyer")) == (who(claim, "buyer"), who(claim, "seller"))
    assert [each.id for each in new.verdicts] == [verdict]
    assert verdict in taken["summary"]
    assert api.get("/api/verdicts?waiting=true").json()["total"] == 0
    assert api.post(f"/api/verdicts/{verdict}/take").status_code == 409

    aside = api.post(f"/api/verdicts/{verdict}/set-aside", json={"reasons": "On reflection."})
    assert not project.claims.get(new.id).verified
    project.history.undo(aside.json()["action"])
    project.history.undo(taken["action"])
    assert project.claims.get(claim.id).status == "current"


def test_a_corrected_verb_recasts_the_roles(project, api, sale):
    values = {"verb": "compró", "object": "la mina"}
    verdict = give(api, sale.id, "correct", correction=values)["id"]
    new = project.claims.get(project.verdicts.take([verdict]).verdicts[0].taken)
    assert {p.text: p.role for p in new.participants} == {
        "Lucas Mena": "buyer",
        "la mina": "goods",
        "Inés Rojas": "seller",
    }


def test_two_corrections_of_one_claim_cannot_both_be_taken(project, api, agent, sale):
    both = [give(c, sale.id, "correct", correction={"date": "1791"})["id"] for c in (api, agent)]
    before = all_quads(project)
    assert api.post("/api/verdicts/take", json={"verdicts": both}).status_code == 409
    assert all_quads(project) == before


def test_an_entitys_correction_is_held_until_taken(project, cli, api, agent, sale):
    entity = who(sale, "seller")
    verdict = give(agent, entity, "correct", correction={"name": "Lucas de Mena"})["id"]
    assert api.get(f"/api/entities/{entity}").json()["name"] == "Lucas Mena"
    assert cli("verdict", "take", verdict, "-p", project.path).code == 0
    shown = api.get(f"/api/entities/{entity}").json()
    assert (shown["name"], shown["curation"]) == ("Lucas de Mena", "unreviewed")
    assert shown["verdicts"][0]["taken"]


def test_a_correction_must_name_a_change(api, sale):
    cases = [
        ("correct", {}, "name what is to change"),
        ("confirm", {"date": "1791"}, "only the outcome correct"),
        ("correct", {"date": "1790", "subject": "Lucas Mena"}, "leave the claim as it is"),
        ("correct", {"curation": "curated"}, "no such field"),
        ("correct", {"date": "31/02/1790"}, "1790"),
        ("correct", {"godparent": "Ana Paz"}, "a sale has only"),
        ("correct", {"negated": "perhaps"}, "boolean"),
    ]
    for outcome, correction, reason in cases:
        draft = {"target": sale.id, "outcome": outcome, "correction": correction}
        refused = api.post("/api/verdicts", json=draft)
        assert refused.status_code == 422
        assert reason in refusal(refused)


def test_verdicts_are_shown_wherever_a_claim_or_an_entity_is(project, cli, api, agent, sale):
    def shown(*command):
        return cli(*command, "-p", project.path).out

    assert "model" not in shown("claims") + shown("entities") + shown("claim", "show", sale.id)
    give(agent, sale.id, "correct", reasons="A year later.", correction={"date": "1791"})
    give(agent, who(sale, "seller"), "reject", reasons="Two men.")
    assert "correct (model)" in shown("claims")
    assert "reject (model)" in shown("entities")
    for command in (("claim", "show", sale.id), ("verdicts", sale.id)):
        assert "reading bot (a model)" in shown(*command)
        assert "A year later.; proposes date = 1791" in shown(*command)
    assert "Two men." in shown("entity", "show", "Lucas Mena")
    assert "A year later." in shown("entry", "Lucas Mena")
    listed = {e["name"]: e["verdicts"] for e in api.get("/api/entities").json()["items"]}
    assert (listed["Lucas Mena"][0]["reasons"], listed["Inés Rojas"]) == ("Two men.", [])
