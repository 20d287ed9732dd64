"""Agreement, corroboration, standing and disagreement."""

import pytest

from regesta import SourceDetails
from tests.support import add_source, rows, say, who

SALE = {"seller": "Lucas Mena", "goods": "una casa", "buyer": "Inés Rojas"}
BORN = {"newborn": "Ana Mena"}


def two(project, first, second):
    """Two claims from two sources, as they stand once both are there."""
    made = [say(project, f"Fuente {n}.", **each) for n, each in enumerate((first, second))]
    return [project.claims.get(each.id) for each in made]


def labels(project, claims):
    return [project.claims.get(each.id).corroboration for each in claims]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({"roles": BORN, "date": "1701"}, {"roles": BORN, "date": "1701-03"}, "corroborated"),
        ({"roles": BORN, "date": "1701"}, {"roles": BORN | {"place": "Tadó"}}, "corroborated"),
        ({"roles": BORN, "date": "1701"}, {"roles": BORN, "date": "1703"}, "contested"),
        ({"roles": BORN, "date": "1701~"}, {"roles": BORN, "date": "1703"}, "single"),
        ({"roles": BORN | {"place": "Tadó"}}, {"roles": BORN | {"place": "Cali"}}, "contested"),
        (
            {"roles": BORN | {"place": "Tadó"}},
            {"roles": BORN | {"place": "Tadó, Chocó"}},
            "corroborated",
        ),
        (
            {"roles": BORN | {"place": "Lloró, Chocó"}},
            {"roles": BORN | {"place": "Tadó, Chocó"}},
            "contested",
        ),
        ({"roles": SALE, "date": "1790"}, {"roles": SALE, "date": "1790"}, "corroborated"),
        ({"roles": SALE, "date": "1790"}, {"roles": SALE, "date": "1791"}, "single"),
        ({"roles": SALE}, {"roles": SALE}, "single"),
        ({"roles": SALE}, {"roles": SALE, "negated": True}, "contested"),
        (
            {"roles": SALE, "date": "1790"},
            {"roles": SALE, "date": "1795", "negated": True},
            "single",
        ),
        ({"roles": SALE}, {"roles": SALE, "negated": True, "modality": "intended"}, "single"),
        ({"roles": BORN}, {"roles": BORN, "modality": "reported"}, "single"),
        (
            {"roles": {"spouse": ["Ana Mena", "Luis Rojas"]}},
            {"roles": {"spouse": ["Luis Rojas", "Ana Mena"]}, "date": "1720"},
            "corroborated",
        ),
        (
            {"roles": {"child": "Ana Mena", "father": "Lucas Mena"}},
            {"roles": {"child": "Ana Mena", "parent": "Lucas Mena"}},
            "corroborated",
        ),
        (
            {"roles": {"child": "Ana Mena", "father": "Lucas Mena"}},
            {"roles": {"child": "Ana Mena", "father": "Luis Mena"}},
            "contested",
        ),
        (
            {"roles": {"child": "Ana Mena", "parent": "Lucas Mena"}},
            {"roles": {"child": "Ana Mena", "parent": "Inés Rojas"}},
            "single",
        ),
        (
            {"roles": BORN, "date": {"edtf": "1700-02-29", "calendar": "julian"}},
            {"roles": BORN, "date": "1700-03-11"},
            "corroborated",
        ),
    ],
)
def test_two_claims_agree_disagree_or_stand_apart(project, first, second, expected):
    a, b = two(project, first, second)
    assert (a.corroboration, b.corroboration) == (expected, expected)
    assert (a.agreement == b.agreement) == (expected == "corroborated")


def test_an_undated_claim_that_fits_two_rivals_joins_neither(project):
    rivals = two(project, {"roles": BORN, "date": "1701"}, {"roles": BORN, "date": "1703"})
    undated = say(project, "Nació.", BORN)
    assert undated.agreement == undated.id
    assert undated.corroboration == "single"
    assert [project.claims.get(each.id).publishers for each in rivals] == [1, 1]


def test_the_facts_graph_has_one_event_per_agreement_with_its_labels_and_claims(project):
    bought = {"subject": "Inés Rojas", "object": "una casa", "seller": "Lucas Mena"}
    claims = two(
        project,
        {"roles": SALE, "date": "1790"},
        {"roles": bought | {"place": "Tadó"}, "verb": "compró", "date": "1790"},
    )
    found = rows(
        project,
        """SELECT ?sale ?claim { ?sale a crm:E96_Purchase ; rg:statedIn ?claim ;
           rg:corroboration rg:corroborated ; crm:P7_took_place_at/rdfs:label "Tadó" }""",
    )
    assert len({row["sale"] for row in found}) == 1
    assert {row["claim"].rpartition("/")[2] for row in found} == {each.id for each in claims}


def test_one_publisher_counts_once_and_a_copy_counts_as_its_original(project, cli):
    claims = a, b = two(project, {"roles": BORN}, {"roles": BORN})
    edit = ("source", "edit", "-p", project.path)
    assert cli(*edit, b.source.id, "--copy-of", a.source.id).code == 0
    assert labels(project, claims) == ["single", "single"]
    assert "cannot be a copy" in cli(*edit, a.source.id, "--copy-of", b.source.id).err
    cli("undo", "-p", project.path)
    assert labels(project, claims) == ["corroborated", "corroborated"]
    for each in claims:
        project.sources.describe(each.source.id, SourceDetails(publisher="La Gaceta"))
    assert labels(project, claims) == ["single", "single"]


def test_corroboration_follows_merge_and_undo_at_once(project):
    claims = a, b = two(project, {"roles": BORN}, {"roles": {"newborn": "Ana de Mena"}})
    merged = project.entities.merge(who(a, "newborn"), who(b, "newborn"))
    assert labels(project, claims) == ["corroborated", "corroborated"]
    project.history.undo(merged.action)
    assert labels(project, claims) == ["single", "single"]


def test_adding_a_source_records_an_agreeing_claim(project, api):
    sale = say(project, "Lucas Mena vendió una casa a Inés Rojas.", SALE, verb="vendió")
    other = add_source(project, "Consta que Mena vendió una casa a Rojas.")
    quote = {"source": other, "quote": "Mena vendió una casa a Rojas"}
    added = api.post(f"/api/claims/{sale.id}/sources", json=quote).json()["claim"]
    assert (added["about"], added["corroboration"]) == (list(sale.about), "corroborated")
    both = api.get(f"/api/claims/{sale.id}/agreement").json()
    assert [each["source"]["id"] for each in both] == [sale.source.id, other]
    assert api.post(f"/api/claims/{sale.id}/sources", json=quote).status_code == 409


def test_a_person_can_say_that_two_undated_sales_are_one(project, cli):
    claims = a, b = two(project, {"roles": SALE}, {"roles": SALE})
    assert cli("claim", "agree", a.id, b.id, "-p", project.path).code == 0
    assert labels(project, claims) == ["corroborated", "corroborated"]
    denial = say(project, "No.", SALE, negated=True)
    assert "differ in negation" in cli("claim", "agree", a.id, denial.id, "-p", project.path).err


def test_a_person_records_a_disagreement_and_both_claims_remain(project, api, cli):
    a, b = two(project, {"roles": SALE, "amount": "5 pesos"}, {"roles": SALE, "amount": "9 pesos"})
    dispute = {"other": b.id, "kind": "mistake", "note": "El precio"}
    assert api.post(f"/api/claims/{a.id}/disagreements", json=dispute).status_code == 200
    [pair] = cli("disagreements", "--json", "-p", project.path).json()
    assert pair["disagreement"] == dispute | {"ground": "recorded"}
    assert [pair[end]["status"] for end in ("claim", "other")] == ["current", "current"]
    project.curation.set([b.id], "rejected")
    assert labels(project, [a]) == ["single"]


def test_standing_is_absent_until_the_author_or_a_curator_says(project, api_as):
    claim = say(project, "Nació.", BORN)
    assert claim.standing is None
    path, body = f"/api/claims/{claim.id}/standing", {"standing": "authority"}
    assert api_as("contributor").post(path, json=body).status_code == 403
    assert api_as("curator").post(path, json=body).status_code == 200
    assert project.claims.get(claim.id).standing == "authority"


def test_no_author_sets_support_or_corroboration(api):
    for label in ({"support": "explicit"}, {"corroboration": "corroborated"}):
        assert api.post("/api/claims", json={"text": "Nota.", **label}).status_code == 422
