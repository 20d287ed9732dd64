"""Verified 4 and 5."""

import json

import pyoxigraph as ox
import pytest

from regesta.model.namespaces import PREFIXES
from regesta.resources import bundled
from regesta.store import terms
from regesta.store.backend import Change
from regesta.store.shacl import load_shapes
from tests.support import all_quads, rows


def entry(wave, number):
    return wave["lanes"]["mines"][number]


def verified(project):
    return [item.verified for item in project.waves.get().items]


def test_verdicts_are_imported_at_a_models_trust_with_their_date_and_family(project, api, wave):
    done = api.post("/api/waves", json=wave)
    assert done.status_code == 201
    pump, flood = done.json()["wave"]["items"]
    assert (pump["verified"], pump["verdict"]["trust"]) == (True, "model")
    assert pump["verdict"]["imported"] == {
        "date": "2024-03-11",
        "scale": "strength",
        "grade": "solid",
        "same_family": False,
    }
    assert flood["verdict"]["notes"] == ["The verifier was shown a cached copy."]
    assert flood["verdict"]["outcome"] == "correct"
    claim = project.claims.get(pump["claim"])
    assert (claim.trust, claim.origin) == ("model", "external_import")
    assert api.get("/api/waves/latest").json() == done.json()["wave"]
    assert project.integrity.verify().failures == 0


def test_a_cited_url_is_a_source_and_its_claim_says_that_it_is_unanchored(project, load, wave, cli):
    entry(wave, 1)["sources"][0]["url"] = "https://EXAMPLE.org/pumps#flood"
    assert "Unanchored  2" in load(wave).out
    (source,) = project.sources.list().items
    assert (source.url, source.publisher) == ("https://example.org/pumps", "example.org")
    assert all(claim.unanchored for claim in project.claims.list().items)
    written = cli("entry", "Edmund Pryor", "-p", project.path).out
    assert "shipped a pump in 1804" in written
    assert "https://example.org/pumps — No snapshot of the page is quoted" in written


def test_only_solid_and_confirmed_confirm(project, load, wave):
    words = ["solid", "Confirmed", "plausible", "shaky", "stale", "wrong", "refuted", "unfindable"]
    sources = [
        {"url": "https://example.org/", "claim": f"It is {word}.", "verifier": {"verdict": word}}
        for word in words
    ]
    wave["verifier"]["family"] = "Alpha"
    report = load(wave | {"lanes": {"all": [{"id": "a", "sources": sources}]}}, "--json").json()
    assert verified(project) == [True, True] + [False] * 6
    changed = [each["verdict"]["imported"] for each in report["wave"]["changed"]]
    assert [(each["grade"], each["same_family"]) for each in changed] == [
        (w, True) for w in words[2:]
    ]


def test_a_verifier_who_is_the_author_verifies_nothing(project, load, wave):
    wave["verifier"]["name"] = "Researcher-1"
    assert "the verifier is the author" in load(wave).out
    assert verified(project) == [False, False]


def test_a_corrected_entry_waits_for_a_person_singly_or_for_the_wave(
    project, load, wave, api_as, cli
):
    for number in (2, 3):
        cited = {"url": "https://example.net/flood", "claim": f"It had {number} pumps."}
        grading = {"verdict": "corrected", "correction": f"It had {number}0 pumps."}
        wave["lanes"]["mines"].append({"id": f"e{number}", "sources": [cited], "verifier": grading})
    shown = load(wave).out
    assert "mines / flood: The mine flooded in 1809." in shown
    assert "The mine flooded in 1811." in shown
    assert verified(project) == [True, False, False, False]
    assert api_as("admin", "agent").post("/api/waves/march/take").status_code == 403
    first = project.waves.get().changed[0].verdict.id
    assert cli("verdict", "take", first, "-p", project.path).code == 0
    assert verified(project) == [True, True, False, False]
    assert "Took 2 corrections" in cli("wave", "take", "march", "-p", project.path).out
    assert verified(project) == [True] * 4
    assert project.claims.get(project.waves.get().items[1].claim).text.endswith("1811.")
    assert "is waiting" in cli("wave", "take", "march", "-p", project.path).err


def test_a_wave_is_one_action_that_repeats_harmlessly_and_can_be_undone(project, load, wave):
    action = load(wave, "--json").json()["action"]
    stored = all_quads(project)
    assert load(json.dumps(wave, indent=4), "--json").json()["action"] is None
    assert all_quads(project) == stored
    project.history.undo(action)
    overview = project.graph.overview()
    assert (overview.claims, overview.sources, project.waves.list().total) == (0, 0, 0)
    assert project.integrity.verify().failures == 0
    assert load(wave).code == 0
    assert verified(project) == [True, False]


def test_a_later_wave_reuses_claims_and_its_verdict_replaces_the_earlier(project, load, wave):
    load(wave)
    entry(wave, 0)["verifier"] = {"verdict": "stale", "date": "2024-06-01"}
    assert "0 new claims" in load(wave).out
    assert verified(project) == [False, False]
    assert project.verdicts.list().total == 3
    assert len(project.waves.get().items[1].verdict.notes) == 1


def test_a_later_wave_does_not_bring_back_a_corrected_claim(project, load, wave):
    load(wave)
    project.waves.take()
    entry(wave, 1)["verifier"] = {"verdict": "solid"}
    assert "the verdict was left out" in load(wave).out
    assert project.graph.overview().claims == 2


def test_the_latest_wave_goes_by_date_and_verify_compares_it(project, load, wave):
    march = load(wave, "--json").json()["wave"]["id"]
    older = load(wave | {"name": "january", "date": "2024-01-05"}, "--json").json()["wave"]["id"]
    assert [(w.name, w.latest) for w in project.waves.list().items] == [
        ("january", False),
        ("march", True),
    ]
    store = project.workspace.store
    right, wrong = (
        (store.iris.project, terms.name("rg:latestWave"), store.iris.term(key), graph)
        for key in (march, older)
        for graph in [store.iris.graphs[terms.Graph.INDEX]]
    )
    store.backend.apply(Change(add=[wrong], remove=[right]))
    report = project.integrity.verify()
    assert (report.failures, report.findings[0].code) == (1, "latest_wave_differs")
    project.graph.rebuild()
    assert project.waves.get().id == march


def test_the_public_copy_has_the_claims_and_nothing_of_the_file(project, load, wave):
    load(wave)
    with project.selection(public=True) as public:
        assert [claim.verified for claim in public.claims.list().items] == [True, False]
        assert rows(public, "SELECT * { ?s rg:latestWave|rg:offeredQuote|rg:lane ?o }") == []


def test_a_project_adds_scales_and_cannot_bend_ours(project, load, wave):
    (project.path / "scales").mkdir()
    own = project.path / "scales" / "ours.toml"
    own.write_text('[strength]\nshaky = "confirm"')
    assert "another meaning to 'shaky'" in load(wave).err
    own.write_text('[traffic]\ngreen = "confirm"\nsolid = "reject"')
    assert "give the verifier's scale" in load(wave).err
    entry(wave, 0)["verifier"]["verdict"] = "green"
    assert load(wave).code == 0
    assert verified(project) == [True, False]


FLOOD = {"url": "https://example.net/flood", "claim": "The mine flooded in 1809."}
PUMP = {"url": "https://example.org/pumps", "claim": "Edmund Pryor shipped a pump in 1804."}
MALFORMED = [
    ({"sources": []}, "'flood', sources: it is empty"),
    ({"sources": [{"url": FLOOD["url"]}]}, "'flood', sources.1.claim: it is missing"),
    ({"sources": [FLOOD | {"url": "javascript:alert(1)"}]}, "'flood', sources.1.url: give an http"),
    ({"sources": [FLOOD | {"url": "https://a:b@example.net/"}]}, "'flood', sources.1.url: a name"),
    ({"sources": [FLOOD | {"claim": "\ud800"}]}, "'flood', sources.1.claim"),
    ({"note": "Red\x1b[0m"}, "'flood', note: it holds the control character"),
    ({"sources": [FLOOD, PUMP]}, "'flood': one correction cannot stand for 2"),
    ({"verifier": {"verdict": "fine"}}, "'flood': the verdict 'fine' is not one of solid"),
    ({"verifier": {"verdict": "corrected"}}, "'flood': the verdict 'corrected' needs a"),
    ({"verifier": {"verdict": "solid", "correction": "No."}}, "'flood': the verdict 'solid' takes"),
    ({"verifier": {"verdict": "solid", "trust": "person"}}, "'flood', verifier.trust: a wave has"),
    ({"verifier": {"verdict": "solid", "date": "2999-01-01"}}, "'flood', verifier.date: it is in"),
    ({"id": "pump"}, "'pump': 2 entries have this id"),
    ({"id": None}, "2, id"),
    ({"sources": [PUMP], "about": {"name": "Edmund Pryor"}}, "'flood': the wave gives the same"),
]


def test_a_malformed_wave_is_refused_whole_with_the_entry_named(project, api, wave):
    good = entry(wave, 1)
    for change, words in MALFORMED:
        wave["lanes"]["mines"][1] = good | change
        refusal = api.post("/api/waves", content=json.dumps(wave))
        assert refusal.status_code == 422, refusal.text
        (problem,) = refusal.json()["error"]["problems"]
        assert f"lane 'mines', entry {words}" in f"{problem['where']}: {problem['message']}"
    assert (project.graph.overview().sources, project.waves.list().total) == (0, 0)


def test_a_file_that_is_no_wave_is_refused(project, load, wave):
    text = json.dumps(wave)
    for content, words in (
        (text[:-9], "it is not JSON"),
        ("[]", "it must be an object"),
        ("[" * 5000, "nesting"),
        (text.replace('"lanes": {', '"lanes": {"mines": [], '), "'mines' is given twice"),
        (json.dumps(wave | {"lanes": {}}), "there is no entry"),
        (json.dumps(wave | {"verifier": None}), "names no verifier"),
        (json.dumps(wave | {"language": "zz"}), "Unknown language"),
    ):
        outcome = load(content)
        assert outcome.code == 1
        assert words in outcome.err
    assert all_quads(project) == []


WORLD = """
    :claim a rg:Claim . :other a rg:Claim . :text a rg:Text . :verdict oa:hasTarget :claim .
    :wave a rg:Wave ; rg:researchedOn "2024-03-09" ; rg:trust rg:model .
"""
# By shape: what it lets pass, and the change that it refuses.
SHAPES = {
    "Wave": (
        'a rg:Wave ; rg:researchedOn "2024-03-09" ; rg:trust rg:model',
        "rg:model",
        "rg:person",
    ),
    "WaveItem": ("a rg:WaveItem ; rg:inWave :wave ; rg:itemClaim :claim", " :wave", " :text"),
    "WaveVerdict": ("rg:itemVerdict :verdict ; rg:itemClaim :claim", ":claim", ":other"),
    "Retrieval": (
        'a rg:Retrieval ; rg:retrievedText :text ; rg:retrievedAt "t"',
        " :text",
        " :wave",
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_refuses(shape):
    own = (bundled("shapes") / "waves.ttl").read_text()
    assert own.count("a sh:NodeShape") == len(SHAPES)

    def refusals(node):
        prefixes = {**PREFIXES, "": "https://example.org/"}
        prologue = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in prefixes.items())
        quads = ox.parse(f"{prologue}{WORLD} :it {node} .", format=ox.RdfFormat.TURTLE)
        data, shapes = "".join(f"{quad.triple} .\n" for quad in quads), load_shapes()
        return [
            {v.message for v in engine(data) if v.focus.endswith("/it")}
            for engine in (shapes.by_reference, shapes.in_bulk)
        ]

    sound, old, new = SHAPES[shape]
    for before, after in zip(refusals(sound), refusals(sound.replace(old, new)), strict=True):
        (message,) = after - before
        assert message in own.split(f"rg:{shape}Shape ")[1].split("sh:NodeShape")[1]
