import pytest

from regesta import EntityDetails
from regesta.evidence.likeness import Likeness, best_match, blocks, signatures
from regesta.lexicon import default_lexicons
from regesta.model.identity import EntityType
from regesta.model.states import EntityState
from tests.support import say, who


def person(name):
    return {"text": name, "type": "person"}


def dies(project, name, year="1750"):
    claim = say(
        project, f"{name} murió en {year}.", {"deceased": person(name)}, kind="death", date=year
    )
    return who(claim, "deceased")


def sues(project, name, defendant, year="1740"):
    roles = {
        "plaintiff": person(name),
        "defendant": person(defendant),
        "place": {"text": "Tadó", "type": "place"},
    }
    text = f"En {year} {name} demandó a {defendant} en Tadó."
    return say(project, text, roles, kind="lawsuit", date=year)


def child_of(project, name, father):
    roles = {"child": person(name), "father": person(father)}
    return who(say(project, f"{name}, hijo de {father}.", roles, kind="parentage"), "child")


def offered(project, entity, **options):
    return [each.id for each in project.candidates.list(entity=entity, **options).items]


def against(project, one, other):
    return [reason.text for reason in project.candidates.compare(one, other).evidence_against]


@pytest.mark.parametrize(
    ("kind", "one", "other", "likeness"),
    [
        ("person", "don Lope Mena", "Lope Mena", Likeness.SAME),
        ("person", "Xpoval Ximénez", "Cristóbal Jiménez", Likeness.SPELLING),
        ("person", "Lope Peña", "Lope Pena", Likeness.SPELLING),
        ("person", "Lope de Mena", "Lope Mena Ruiz", Likeness.FULLER),
        ("person", "L. Mena", "Lope Mena", Likeness.FULLER),
        ("person", "Lope Mena R.", "Lope Mena Ruiz", Likeness.FULLER),
        ("person", "Lope Lerma", "Lope Lemra", Likeness.NEAR),
        ("person", "José Manuel Mena", "Manuel Mena", Likeness.NEAR),
        ("person", "Mena", "Lope Mena", Likeness.PARTIAL),
        ("person", "Lope", "Lope Mena", Likeness.PARTIAL),
        ("person", "Lope Mena", "Lucas Mena", None),
        ("person", "Lope Mena Ruiz", "Lope Mena Lerma", None),
        ("place", "Nóvita", "Nobita", Likeness.SPELLING),
        ("place", "río Iró", "Iró", Likeness.PARTIAL),
        ("group", "Juzgado 1 de Tadó", "Juzgado 2 de Tadó", None),
    ],
)
def test_alike_names_meet_in_a_block_from_either_side(kind, one, other, likeness):
    kind = EntityType(kind)
    states = (
        EntityState(id="e", type=kind, name=n, short_name=n, sort_key=n) for n in (one, other)
    )
    forms = [signatures(state, default_lexicons()["es"]) for state in states]
    for ours, theirs in (forms, forms[::-1]):
        match = best_match(ours, theirs, kind)
        assert (match and match.likeness) == likeness
        looks_in = {key for _, key in blocks(ours[0], kind)}
        assert not likeness or looks_in & {key for key, _ in blocks(theirs[0], kind)}


def test_a_candidate_shows_evidence_for_and_against_in_words(project, cli, api):
    first, second = (
        sues(project, "Lope Mena", "Rosa Lerma"),
        sues(project, "Lope Mena Ruiz", "Rosa Lerma", "1745"),
    )
    lope, fuller = who(first, "plaintiff"), who(second, "plaintiff")
    long_dead = dies(project, "Lope Menna", "1700")
    dies(project, "Lucas Mena")

    listed = cli("candidates", "Lope Mena", "--json", "-p", project.path).json()
    assert listed == api.get(f"/api/entities/{lope}/candidates").json()["items"]
    assert [each["id"] for each in listed] == [fuller, long_dead]
    assert [reason["text"] for reason in listed[0]["evidence_for"]] == [
        "“Lope Mena” and “Lope Mena Ruiz” can be a shorter and a fuller form of one name.",
        "Both appear with Rosa Lerma.",
        "Both appear at Tadó.",
        "The dates fit: 1740 and 1745.",
    ]
    assert listed[0]["evidence_for"][1]["claims"] == [first.id, second.id]
    shown = cli("candidates", "-p", project.path).out
    assert "against  One acts in 1740, after the other's death in 1700." in shown


def test_one_act_an_epithet_sex_two_deaths_and_links_count_against(project):
    claim = sues(project, "Lope Mena el mozo", "Lope Mena el viejo")
    younger, elder = who(claim, "plaintiff"), who(claim, "defendant")
    assert against(project, younger, elder) == [
        "Both are named in one act.",
        "One is called “el mozo”, the other “el viejo”.",
    ]
    one, other = dies(project, "Cruz Lerma", "1750"), dies(project, "Cruz Lerma Ruiz", "1790")
    for entity, sex in ((one, "female"), (other, "male")):
        project.entities.edit(entity, EntityDetails(sex=sex))
        project.entities.link(entity, f"https://example.org/{entity}")
    assert against(project, one, other) == [
        "One is female, the other male.",
        "The death of one is dated 1750, and of the other 1790.",
        "They are linked to different records of example.org.",
    ]


def test_shared_kin_count_for_and_another_father_against(project):
    lope = child_of(project, "Lope Mena", "Gil Ximénez")
    stranger = child_of(project, "Lope Menna", "Blas Soto")
    likely = child_of(project, "Lope Mena Ruiz", "Gil Jiménez")
    assert offered(project, lope) == [likely, stranger]
    assert project.candidates.compare(lope, likely).evidence_for[1].topic == "kin"
    assert against(project, lope, stranger) == [
        "The father of one is Gil Ximénez, and of the other Blas Soto."
    ]


@pytest.mark.parametrize("answer", ["different", "cannot_tell"])
def test_an_answer_is_remembered_through_merges_until_it_is_undone(project, cli, api, answer):
    lope, fuller, third = (dies(project, n) for n in ("Lope Mena", "Lope Mena Ruiz", "L. Mena"))
    assert api.get("/api/candidates").json()["total"] == 3
    receipt = cli(
        "answer", lope, fuller, answer, "--note", "Two wills", "--json", "-p", project.path
    )
    assert offered(project, lope) == [third]
    project.entities.merge(fuller, third)
    assert offered(project, lope) == offered(project, None) == []
    [kept] = api.get("/api/candidates", params={"answered": True}).json()["items"]
    assert (kept["id"], kept["answer"]["answer"]) == (third, answer)
    assert "Two wills" in cli("candidates", lope, "--answered", "-p", project.path).out
    project.history.undo(receipt.json()["action"])
    assert offered(project, lope) == [third]


def test_same_merges_and_an_unmerge_asks_again(project, api):
    lope, fuller = dies(project, "Lope Mena"), dies(project, "Lope Mena Ruiz")
    answered = api.post(f"/api/entities/{lope}/candidates/{fuller}/answer", json={"answer": "same"})
    assert answered.status_code == 200
    assert project.entities.get(lope).id == fuller
    assert offered(project, None) == []
    project.entities.unmerge(lope)
    assert offered(project, lope) == [fuller]


def test_an_answer_is_refused_from_a_model_for_one_entity_and_for_a_stale_id(project, api, api_as):
    lope, fuller, third = (dies(project, n) for n in ("Lope Mena", "Lope Mena Ruiz", "L. Mena"))
    project.entities.merge(third, lope)

    def status(client, one, other):
        url = f"/api/entities/{one}/candidates/{other}/answer"
        return client.post(url, json={"answer": "different"}).status_code

    assert status(api_as("curator", "agent"), lope, fuller) == 403
    assert status(api_as("contributor"), lope, fuller) == 403
    assert status(api, lope, lope) in (400, 422)
    assert status(api, third, fuller) == 409
    assert offered(project, lope) == [fuller]
