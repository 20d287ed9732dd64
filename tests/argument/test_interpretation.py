"""Interpretation 1 to 7."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regesta.evidence.interpretation import normal_relation
from regesta.model.interpretation import FrameworkDraft
from tests.argument.support import SALE, done, refusal, sale, suit
from tests.support import all_quads, rows

THOUGHT = "La venta encubría un préstamo."


@pytest.fixture
def sold(project):
    return sale(project)


@pytest.fixture
def framework(project):
    return project.frameworks.create(FrameworkDraft(name="Crédito", kind="thematic")).framework.id


@pytest.fixture
def reading(sold, framework):
    return {"text": THOUGHT, "framework": framework, "act": "reading", "claim": sold.id}


def on_words(reading, source, quote, **more):
    return {**reading, "claim": None, "passage": {"source": source, "quote": quote, **more}}


def made(api, kind, fields):
    return done(api.post(f"/api/{kind}s", json=fields))[kind]["id"]


def listed(api, path):
    return [each["id"] for each in done(api.get(f"/api/{path}"))["items"]]


@pytest.mark.parametrize("kind", ["gap", "framework", "interpretation", "pattern", "circle"])
def test_each_kind_is_audited_under_an_author_that_cannot_be_forged(project, api_as, reading, kind):
    field, fields = {
        "gap": ("question", {}),
        "framework": ("name", {"kind": "narrative"}),
        "interpretation": ("text", reading),
        "pattern": ("name", {"claims": [reading["claim"]]}),
        "circle": ("question", {}),
    }[kind]
    fields = {**fields, field: "Antes"}
    robot, other = api_as("contributor", "agent", "robot"), api_as("contributor", name="Otra")
    reader = api_as("reader")

    before = all_quads(project)
    for forged in ("author", "actor", "trust", "origin", "id"):
        assert robot.post(f"/api/{kind}s", json={**fields, forged: "person"}).status_code == 422
    assert reader.post(f"/api/{kind}s", json=fields).status_code == 403
    assert all_quads(project) == before

    record = made(robot, kind, fields)
    path = f"/api/{kind}s/{record}"
    assert robot.patch(path, json={"author": "Otra"}).status_code == 422
    assert other.delete(path).status_code == 403
    assert kind == "gap" or other.patch(path, json={field: "Ajeno"}).status_code == 403
    assert done(robot.patch(path, json={field: "Antes"}))["action"] is None
    done(robot.patch(path, json={field: "Después"}))
    shown = done(reader.get(path))
    assert (shown["id"], shown[field]) == (record, "Después")
    assert (shown["author"], shown["trust"], shown["origin"]) == ("robot", "model", "agent")

    deletion = done(robot.delete(path))["action"]
    assert "withdrawn" in refusal(reader.get(path))[1]
    assert record not in listed(reader, f"{kind}s")
    audit = project.history.list(about=record).items
    assert [(a.name, a.author) for a in audit] == [
        (f"{kind}.{verb}", "robot") for verb in ("create", "change", "delete")
    ]
    project.history.undo(deletion)
    project.history.undo(audit[1].id)
    assert done(reader.get(path))[field] == "Antes"
    assert project.graph.rebuild().model_dump() == {"added": 0, "removed": 0}


def test_an_undone_change_cannot_return_over_a_later_one(project, api, framework):
    path = f"/api/frameworks/{framework}"
    undoing = project.history.undo(done(api.patch(path, json={"name": "Uno"}))["action"]).action
    done(api.patch(path, json={"name": "Dos"}))
    assert "has changed since" in refusal(api.post(f"/api/actions/{undoing}/undo"))[1]


def test_an_interpretation_is_about_a_claim_or_an_anchored_passage(project, api, sold, reading):
    words = on_words(reading, sold.source_id, "una casa")
    passage = done(api.post("/api/interpretations", json=words))["interpretation"]["passage"]
    assert SALE[passage["start"] : passage["end"]] == "una casa"
    before = all_quads(project)
    for fields, reason in [
        ({**reading, "claim": None}, "one claim or one passage"),
        ({**words, "claim": sold.id}, "one claim or one passage"),
        (on_words(reading, sold.source_id, "dos casas"), "not in the text"),
        (on_words(reading, sold.source_id, "a"), "give `start`"),
        (on_words(reading, sold.source_id, "una casa", start=0), "not at those offsets"),
        ({**reading, "framework": None}, "framework"),
        ({**reading, "act": "guessing"}, "act"),
        ({**reading, "relation": "¿?"}, "no words"),
    ]:
        status, message = refusal(api.post("/api/interpretations", json=fields))
        assert (status, reason in message) == (422, True), message
    assert all_quads(project) == before


def test_an_anchor_follows_its_words_when_the_text_is_corrected(project, cli, framework, tmp_path):
    file, at = tmp_path / "acta.txt", ("-p", project.path)
    file.write_text("𐆖 Juan y Juan firmaron el acta.", encoding="utf-8")
    cli("add", file, *at)
    for quote in (("Juan", "--start", 9), ("el acta",)):
        about = ("--framework", "crédito", "--act", "reading", "--source", "acta.txt", "--quote")
        assert cli("interpretation", "add", "Es el hijo.", *about, *quote, *at).code == 0
    file.write_text("Al margen.\n𐆖 Juan y Juan firmaron la carta.", encoding="utf-8")
    cli("add", file, *at)
    kept, lost = cli("interpretations", "--source", "acta.txt", "--json", *at).json()
    assert (kept["passage"]["start"], kept["moved_to"]["start"], kept["unanchored"]) == (
        9,
        20,
        False,
    )
    assert (lost["moved_to"], lost["unanchored"]) == (None, True)
    assert "no longer in their source" in cli("promote", lost["id"], *at).err


def test_an_interpretation_never_enters_an_entry_or_the_facts(project, api, cli, reading):
    def stated():
        facts = f"SELECT * {{ GRAPH <{project.settings.base_iri}graph/facts> {{ ?s ?p ?o }} }}"
        entry = cli("entry", "Lucas Mena", "-p", project.path).out
        return entry, sorted(map(str, rows(project, facts)))

    before = stated()
    made(api, "interpretation", reading)
    assert all(before)
    assert stated() == before


def test_not_even_a_curator_can_word_anothers_interpretation(api, api_as, reading):
    path = "/api/interpretations/" + made(api_as("contributor"), "interpretation", reading)
    assert api.patch(path, json={"text": "Otra cosa."}).status_code == 403
    assert api.post(f"{path}/promote").status_code == 403
    done(api.delete(path))


def test_a_framework_in_use_is_retired_not_deleted(project, api, cli, sold, framework, reading):
    interpretation = made(api, "interpretation", reading)
    assert "retired, not deleted" in cli("framework", "delete", "Crédito", "-p", project.path).out
    assert listed(api, "frameworks?retired=true") == [framework]
    assert listed(api, "frameworks?retired=false") == []

    before = all_quads(project)
    for kind, fields in [
        ("interpretation", reading),
        ("pattern", {"name": "Deudas", "claims": [sold.id], "framework": framework}),
        ("circle", {"question": "¿Por qué?", "framework": framework}),
    ]:
        status, message = refusal(api.post(f"/api/{kind}s", json=fields))
        assert (status, "is retired" in message) == (409, True)
    namesake = api.post("/api/frameworks", json={"name": "crédito", "kind": "thematic"})
    assert "already has the name" in refusal(namesake)[1]
    assert all_quads(project) == before

    done(api.patch(f"/api/interpretations/{interpretation}", json={**reading, "text": "Aún vale."}))
    done(api.delete(f"/api/interpretations/{interpretation}"))
    assert done(api.delete(f"/api/frameworks/{framework}"))["retired"] is False


def test_a_relation_is_normalised_whenever_it_is_written(api, reading):
    record = made(api, "interpretation", {**reading, "relation": " Pone en  DUDA "})
    assert listed(api, "interpretations?relation=pone_en_duda") == [record]
    changed = api.patch(f"/api/interpretations/{record}", json={"relation": "leeComo Sen\u0303al"})
    assert done(changed)["interpretation"]["relation"] == "lee-como-señal"
    assert listed(api, "interpretations?relation=pone-en-duda") == []


@given(st.text(st.characters(max_codepoint=0x1FFF)))
def test_normalising_a_relation_twice_changes_nothing(relation):
    assert normal_relation(normal_relation(relation)) == normal_relation(relation)


def test_a_pattern_gathers_claims_across_sources(project, cli, sold):
    sued, at = suit(project), ("-p", project.path)
    pattern = cli("pattern", "add", "Rencillas", sold.id, "--json", *at).json()["pattern"]
    assert pattern["status"] == "tentative"
    assert cli("patterns", "--source", "Civiles 2", "--json", *at).json() == []
    cli("pattern", "change", pattern["id"], "--add", sued.id, "--status", "confirmed", *at)
    project.curation.set([sold.id], "rejected")
    (found,) = cli(
        "patterns", "--source", "Civiles 2", "--status", "confirmed", "--json", *at
    ).json()
    assert (found["sources"], found["lapsed"]) == ([sold.source_id, sued.source_id], [sold.id])
    assert f"{sold.id} (rejected)" in cli("pattern", "show", pattern["id"], *at).out
    emptied = cli("pattern", "change", pattern["id"], "--remove", sold.id, "--remove", sued.id, *at)
    assert "at least one" in emptied.err
    assert "no claim" in cli("pattern", "add", "Nada", sold.source_id, *at).err


def test_a_circle_records_moves_between_part_and_whole(project, api, cli, sold):
    at = ("-p", project.path)
    circle = cli("circle", "add", "¿Por qué vendió?", "--json", *at).json()["circle"]["id"]
    assert "at its start" in cli("circle", "backtrack", circle, *at).err
    cli(
        "circle", "navigate", circle, "part", "--source", sold.source_id, "--quote", "una casa", *at
    )
    cli("circle", "navigate", circle, "whole", "El mercado de casas", *at)
    done(api.post(f"/api/circles/{circle}/backtrack", json={"note": "Nada allí."}))
    moved = api.post(
        f"/api/circles/{circle}/navigate", json={"to": "whole", "target": sold.source_id}
    )
    moves, path = (done(moved)["circle"][key] for key in ("moves", "path"))
    assert [move["to"] for move in moves] == ["part", "whole", "back", "whole"]
    assert path == [moves[0]["id"], moves[3]["id"]]
    assert "El mercado de casas [abandoned]" in cli("circle", "show", circle, *at).out
    assert listed(api, f"circles?source={sold.source_id}") == [circle]
    for move in ({"to": "part"}, {"to": "back"}, {"to": "part", "target": sold.action}):
        assert api.post(f"/api/circles/{circle}/navigate", json=move).status_code == 422
    cli("circle", "delete", circle, *at)
    cli("undo", *at)
    assert done(api.get(f"/api/circles/{circle}"))["path"] == path


def test_lists_come_oldest_first_per_document_and_across_the_project(project, api, sold, reading):
    sued = suit(project)
    about = [reading, {**reading, "claim": sued.id}, on_words(reading, sold.source_id, "vendió")]
    first, second, third = (made(api, "interpretation", fields) for fields in about)
    done(api.patch(f"/api/interpretations/{first}", json={"text": "Cambiada."}))
    assert listed(api, "interpretations") == [first, second, third]
    assert listed(api, "interpretations?offset=1&limit=1") == [second]
    assert listed(api, f"interpretations?source={sold.source_id}") == [first, third]
    heir = done(api.post(f"/api/claims/{sued.id}/correction", json={"date": "1801"}))["claim"]["id"]
    assert listed(api, f"interpretations?claim={heir}") == [second]


def test_promotion_keeps_says_apart_from_concludes_and_can_be_undone(project, api, sold, reading):
    def nature(claim):
        return claim["type"], claim["quotation"], claim["grounding"]["kind"], claim["text"]

    record = made(api, "interpretation", on_words(reading, sold.source_id, "vendió una casa"))
    path = f"/api/interpretations/{record}"
    assert api.post(f"{path}/promote", json={"quotation": "verbatim"}).status_code == 422
    assert api.post(f"{path}/promote", json={"type": "fact"}).status_code == 422
    promotion = done(api.post(f"{path}/promote"))
    chain = done(api.get(f"/api/claims/{promotion['claim']['id']}/chain"))
    assert [nature(step["claim"]) for step in chain["steps"]] == [
        ("interpretation", "inference", "judgement", THOUGHT),
        ("fact", "verbatim", "passage", "vendió una casa"),
    ]
    assert done(api.get(path))["promoted_to"] == chain["id"]
    assert "already the claim" in refusal(api.post(f"{path}/promote"))[1]

    done(api.post(f"/api/actions/{promotion['action']}/undo"))
    assert (listed(api, "claims"), done(api.get(path))["promoted_to"]) == ([sold.id], None)

    highlight = {"passage": {"source": sold.source_id, "quote": "a Inés Rojas"}}
    said = done(api.post("/api/highlights/promote", json=highlight))["claim"]
    assert nature(said) == ("fact", "verbatim", "passage", "a Inés Rojas")
    assert api.post("/api/highlights/promote", json=highlight).status_code == 409
    reworded = {**highlight, "claim": {"text": "A una viuda."}}
    assert api.post("/api/highlights/promote", json=reworded).status_code == 422


def test_a_promoted_interpretation_stands_in_an_entry_as_its_authors(project, cli, sold, framework):
    at = ("-p", project.path)
    about = ("--framework", framework, "--act", "critiquing", "--claim", sold.id)
    record = cli("interpretation", "add", THOUGHT, *about, "--json", *at).json()["interpretation"]
    assert THOUGHT in cli("interpretation", "show", record["id"], *at).out
    assert cli("promote", record["id"], "--about", "Lucas Mena", *at).code == 0
    entry = cli("entry", "Lucas Mena", "--format", "json", *at).json()
    assert all(words in entry["sentences"][-1]["text"] for words in ("owner", THOUGHT))
