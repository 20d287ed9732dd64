"""The two identity rules, and what people decide about who is who."""

import pytest

from regesta import ClaimDraft
from tests.support import add_source, all_quads, draft, rows, say, who


def signs(project, name, number=0):
    return say(project, f"{name} firmó el acta {number}.", {"subject": name}, verb="firmó")


def person(project, name, number=0):
    return who(signs(project, name, number), "subject")


def in_one_source(project, *names):
    source = add_source(project, " ".join(f"{name} firmó {n}." for n, name in enumerate(names)))
    claims = [
        draft(source, f"{name} firmó {n}.", verb="firmó", roles={"subject": name})
        for n, name in enumerate(names)
    ]
    return [who(project.claims.create(ClaimDraft(**each)).claim, "subject") for each in claims]


def test_a_short_form_joins_the_only_full_name_that_it_fits(project):
    full, short = in_one_source(project, "Lucas Mena", "Mena")
    assert full == short
    assert len(set(in_one_source(project, "Ana Rojas", "Luis Rojas", "Rojas"))) == 3


def test_identical_names_of_two_words_join_and_are_shown_as_made_by_rule(project, api):
    entity = person(project, "Lucas Mena", 1)
    assert person(project, "Lucas Mena", 2) == entity
    second = api.get(f"/api/entities/{entity}/mentions").json()["items"][1]
    assert (second["basis"], second["trust"]) == ("same_name", "model")


@pytest.mark.parametrize(
    "names",
    [
        ("Lucas", "Lucas"),
        ("Lucas Peña", "Lucas Pena"),
        ("Lucas Mena", "Lucas Mena Rojas"),
        ("don Guadalupe Mena", "doña Guadalupe Mena"),
    ],
)
def test_other_names_never_join_by_themselves(project, names):
    assert person(project, names[0], 1) != person(project, names[1], 2)


def test_joins_do_not_chain_through_a_short_form(project):
    long, _ = in_one_source(project, "Lucas Mena Rojas", "Lucas Mena")
    assert person(project, "Lucas Mena") != long


def test_sex_comes_from_the_sources_words_or_a_person_never_a_first_name(project, cli):
    assert project.entities.get(person(project, "doña Ana Mena")).sex == "female"
    entity = person(project, "María Rojas")
    assert project.entities.get(entity).sex is None
    assert cli("entity", "edit", entity, "--sex", "female", "-p", project.path).code == 0
    assert project.entities.get(entity).sex == "female"


def test_every_former_id_resolves_and_unmerge_works_after_later_edits(project, api):
    a, b, c = (person(project, name) for name in ("Ana Mena", "Ana Mina", "Ana Mena Rojas"))
    for entity, into in ((a, b), (b, c)):
        assert api.post(f"/api/entities/{entity}/merge", json={"into": into}).status_code == 200
    merged = api.get(f"/api/entities/{a}").json()
    assert (merged["id"], merged["forms"]) == (c, ["Ana Mena", "Ana Mena Rojas", "Ana Mina"])
    assert rows(project, "SELECT (COUNT(*) AS ?n) { ?p a crm:E21_Person }") == [{"n": "1"}]

    later = signs(project, "Ana Mena", 1)
    assert who(later, "subject") == c
    assert api.post(f"/api/entities/{a}/unmerge").json()["entity"]["id"] == a
    assert who(project.claims.get(later.id), "subject") == a
    assert api.get(f"/api/entities/{b}").json()["id"] == c


def test_each_year_keeps_its_source_through_merge_claim_and_split(project, cli):
    at = ("-p", project.path)
    births = [
        say(project, f"{name} nació en {year}.", {"newborn": name}, date=year)
        for name, year in (("Ana Mena", "1701"), ("Ana de Mena", "1703"))
    ]

    def cited():
        claims = cli("claims", "--kind", "birth", "--json", *at).json()
        return {c["date"]["edtf"]: (c["source"]["id"], c["corroboration"]) for c in claims}

    apart = cited()
    assert cli("merge", "Ana de Mena", "Ana Mena", *at).code == 0
    signs(project, "Ana Mena")
    assert cited() == {year: (source, "contested") for year, (source, _) in apart.items()}
    split = cli("split", "Ana Mena", births[1].mentions[0], "--json", *at).json()
    assert split["entity"]["name"] == "Ana de Mena"
    assert cited() == apart


def test_a_name_that_a_person_has_split_no_longer_joins_by_rule(project):
    first, second = signs(project, "Lucas Mena", 1), signs(project, "Lucas Mena", 2)
    other = project.entities.split(who(first, "subject"), second.mentions).entity.id
    assert person(project, "Lucas Mena", 3) not in (who(first, "subject"), other)


def test_renaming_retyping_linking_and_rejecting_have_a_history_and_an_undo(project, cli):
    at = ("-p", project.path)
    entity = person(project, "La Esperanza")
    before = project.entities.get(entity)
    wikidata = "http://www.wikidata.org/entity/Q0"
    for command in (
        ("entity", "edit", entity, "--name", "Mina La Esperanza", "--short-name", "la mina"),
        ("entity", "edit", entity, "--type", "thing", "--sort-key", "Zz"),
        ("entity", "link", entity, wikidata),
        ("reject", entity),
    ):
        assert cli(*command, *at).code == 0
    after = project.entities.get(entity)
    assert (after.name, after.short_name, after.type) == ("Mina La Esperanza", "la mina", "thing")
    assert (after.links, after.curation) == ((wikidata,), "rejected")
    assert after.sort_key > before.sort_key
    assert cli("entities", "--json", *at).json() == []

    history = cli("history", entity, "--json", *at).json()
    assert [each["name"] for each in history] == [
        "claim.create", "entity.edit", "entity.edit", "entity.link", "curate",
    ]  # fmt: skip
    for _ in range(4):
        assert cli("undo", *at).code == 0
    assert project.entities.get(entity) == before


def test_a_link_can_be_taken_back(project, api):
    links, iri = f"/api/entities/{person(project, 'Ana Mena')}/links", "https://viaf.org/viaf/0"
    assert api.post(links, json={"iri": iri}).json()["entity"]["links"] == [iri]
    assert api.delete(links, params={"iri": iri}).json()["entity"]["links"] == []
    assert api.post(links, json={"iri": "javascript:alert(1)"}).status_code == 422


def test_goods_retyped_as_a_person_leave_the_title_transfer(project, cli):
    roles = {"seller": "Lucas Mena", "goods": {"text": "Esperanza", "type": "thing"}}
    sale = say(project, "Lucas Mena vendió Esperanza.", roles, kind="sale")
    goods = "SELECT ?p { ?sale a crm:E96_Purchase ; ?p [ rdfs:label 'Esperanza' ] }"
    assert any("P24" in row["p"] for row in rows(project, goods))
    cli("entity", "edit", who(sale, "goods"), "--type", "person", "-p", project.path)
    found = {row["p"].rpartition("#")[2].rpartition("/")[2] for row in rows(project, goods)}
    assert found == {"hasPersonTransferred", "P11_had_participant"}


def test_bad_merges_are_refused_with_the_reason_and_change_nothing(project, cli):
    a, b, c = (person(project, name) for name in ("Ana Mena", "Ana Mina", "Ana Rojas"))
    place = who(
        say(project, "Vivió en Tadó.", {"subject": "Ana Mena", "place": "Tadó"}, kind="residence"),
        "place",
    )
    project.entities.merge(a, b)
    before = all_quads(project)
    for pair, reason in {
        (c, c): "named twice",
        (c, place): "is a place",
        (a, c): f"has since been merged into {b}",
        (c, "e0000000000"): "There is no entity",
    }.items():
        refused = cli("merge", *pair, "-p", project.path)
        assert (refused.code, reason in refused.err) == (1, True), refused.err
    assert all_quads(project) == before


def test_a_name_finds_its_entity_or_lists_the_rivals(project, cli):
    at = ("-p", project.path)
    exact = person(project, "Lucas Mena")
    in_one_source(project, "Lucas Mena Rojas", "Lucas Mena")
    for name in ("Lucas Mena", "lucas mena", "Mena, Lucas"):
        assert cli("entity", "show", name, "--json", *at).json()["id"] == exact
    namesakes = person(project, "Inés", 1), person(project, "Inés", 2)
    ambiguous = cli("entity", "show", "Inés", *at)
    assert ambiguous.code == 1
    assert all(each in ambiguous.err for each in namesakes)
    assert exact in cli("entity", "show", "Lucas Nena", *at).err


def test_namesakes_are_told_apart_by_where_they_are_first_named(project, cli):
    for reference in ("Caja 1", "Caja 2"):
        roles = {"subject": {"text": "Ana", "type": "person"}}
        say(
            project,
            f"Ana firmó ({reference}).",
            roles,
            verb="firmó",
            details={"reference": reference},
        )
    refused = cli("entry", "Ana", "-p", project.path)
    assert "first in Caja 1" in refused.err
    assert "first in Caja 2" in refused.err
