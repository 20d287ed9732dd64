"""Grounding 3: a gap is a search that found nothing."""

from regesta import ClaimDraft
from tests.argument.support import conclude, done, refusal, sale
from tests.support import all_quads, who


def test_a_gap_holds_the_question_the_places_searched_and_the_people_to_ask(project, cli):
    seller, at = who(sale(project), "seller"), ("-p", project.path)
    options = ("--searched", "Notaría 1", "--ask", "Eulalia Rojas", "--entity", "Lucas Mena")
    gap = cli("gap", "add", "¿Cuándo nació?", *options, "--json", *at).json()["gap"]["id"]
    cli("gap", "add", "¿Dónde?", *at)
    cli("gap", "change", gap, "--searched", "Bautismos 4", "--remove", "Eulalia Rojas", *at)
    (found,) = cli("gaps", "--entity", "Lucas Mena", "--json", *at).json()
    assert (found["id"], found["status"], found["entity"]) == (gap, "open", seller)
    assert (found["searched"], found["ask"]) == (["Bautismos 4", "Notaría 1"], [])
    assert "¿Cuándo nació?" in cli("gap", "show", gap, *at).out
    assert cli("gap", "change", gap, "--remove", "Nadie", *at).code == 2


def test_gaps_close_with_a_claim_and_are_counted_by_how_they_ended(project, api, cli):
    gaps = [done(api.post("/api/gaps", json={"question": f"¿{n}?"}))["gap"]["id"] for n in range(4)]
    sold, told = sale(project).id, conclude(project, "testimony", "Eulalia Rojas")
    closings = [{"claim": sold}, {"claim": told}, {"claim": sold, "by": "person"}]
    ends = [
        done(api.post(f"/api/gaps/{gap}/close", json=closing))["gap"]["closed_by"]
        for gap, closing in zip(gaps, closings, strict=False)
    ]
    assert ends == ["search", "person", "person"]
    heir = project.claims.correct(sold, ClaimDraft(date="1790")).claim.id
    assert done(api.get(f"/api/gaps/{gaps[0]}"))["answer"]["id"] == heir
    project.curation.set([told], "rejected")
    counts = cli("gap", "count", "--json", "-p", project.path).json()
    assert counts == done(api.get("/api/gaps/counts")) == {
        "total": 4, "open": 1, "closed_by_search": 1, "closed_by_person": 2, "answers_rejected": 1,
    }  # fmt: skip
    assert "closed by a person, answer rejected" in cli("gaps", "-p", project.path).out

    before = all_quads(project)
    for gap, claim, reason in [
        (gaps[0], heir, "Reopen it first"),
        (gaps[3], told, "rejected"),
        (gaps[3], sold, "since been corrected"),
    ]:
        assert reason in refusal(api.post(f"/api/gaps/{gap}/close", json={"claim": claim}))[1]
    assert "question" in refusal(api.post("/api/gaps", json={"searched": ["Notaría 1"]}))[1]
    assert all_quads(project) == before
    done(api.post(f"/api/gaps/{gaps[1]}/reopen"))
    assert [g["id"] for g in done(api.get("/api/gaps?status=open"))["items"]] == gaps[1::2]
    assert [g["id"] for g in done(api.get("/api/gaps?closed_by=person"))["items"]] == [gaps[2]]
