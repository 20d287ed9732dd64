"""Lines, their images, and the choice among their readings."""

import base64
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from regesta import ClaimDraft
from regesta.intake.documents.lines import from_lines, with_line
from regesta.model.readings import PageDraft
from tests.checks.endpoint import CONFIRM, says
from tests.support import draft

LINES = ["Lucas Mesa ven-", "dió la mina.", "Ana Paz firmó."]
SHADES = [40, 120, 200]


def png(size=(300, 150)):
    """A page on which each line has a shade of its own."""
    image = Image.new("L", size, 255)
    for number, shade in enumerate(SHADES):
        image.paste(shade, (0, 50 * number, 300, 50 * number + 50))
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def shades(data):
    return {shade for _, shade in Image.open(io.BytesIO(data)).getcolors()}


def pages(lines):
    boxes = ({"x": 10, "y": 50 * n + 10, "width": 200, "height": 30} for n in range(len(lines)))
    drafts = [{"text": text, "region": box} for text, box in zip(lines, boxes, strict=True)]
    return [{"label": "f. 1r", "lines": drafts}]


@pytest.fixture
def source(api):
    made = api.post("/api/transcriptions", json={"reference": "Libro 2", "pages": pages(LINES)})
    source = made.json()["source"]["id"]
    sent = api.put(f"/api/sources/{source}/pages/1/image", files={"file": ("f1.png", png())})
    assert sent.status_code == 200, sent.text
    return source


def claim_on(project, source, quote, subject, verb):
    fields = draft(source, quote, verb=verb, roles={"subject": subject})
    return project.claims.create(ClaimDraft(**fields)).claim.id


def test_lines_with_their_regions_and_image_are_given_through_the_api(project, api, source):
    assert project.sources.text(source).content == "Lucas Mesa vendió la mina. Ana Paz firmó."
    lines = api.get(f"/api/sources/{source}/lines").json()["items"]
    assert [line["readings"][0]["content"] for line in lines] == LINES
    assert api.get(f"/api/sources/{source}/pages/1/image").content == png()
    for line, shade in zip(lines, SHADES, strict=True):
        assert shades(api.get(f"/api/readings/{line['readings'][0]['id']}/image").content) == {
            shade
        }


def test_bad_lines_and_images_are_refused(project, api, source):
    url, text = f"/api/sources/{source}", project.sources.text(source)
    twice = [{"lines": [{"text": "a", "key": "x"}, {"text": "b", "key": "x"}]}]
    refused = [
        api.put(f"{url}/pages/1/image", files={"file": ("a.png", b"<svg/>")}),
        api.put(f"{url}/pages/1/image", files={"file": ("a.png", png()[:80])}),
        api.put(f"{url}/pages/2/image", files={"file": ("a.png", png())}),
        api.put(f"{url}/lines", json={"pages": twice}),
        api.put(f"{url}/lines", json={"pages": []}),
        api.post(f"{url}/readings", json={"line": "p1-l9", "content": "a"}),
        api.post(f"{url}/readings", json={"line": "p1-l1", "content": "a\nb"}),
    ]
    assert [each.status_code for each in refused] == [422, 422, 404, 422, 422, 404, 422]
    assert project.sources.text(source) == text


def test_choosing_a_reading_makes_a_new_text_and_reanchors_its_quotes(
    project, cli, api, api_as, source
):
    sold = claim_on(project, source, "Lucas Mesa vendió la mina.", "Lucas Mesa", "vendió")
    signed = claim_on(project, source, "Ana Paz firmó.", "Ana Paz", "firmó")
    for claim in (sold, signed):
        api.post("/api/verdicts", json={"target": claim, "outcome": "confirm"})
    old, agent = project.sources.text(source), api_as("curator", "agent")
    new = {"line": "p1-l1", "content": "Don Lucas Mena ven-"}
    reading = agent.post(f"/api/sources/{source}/readings", json=new).json()["reading"]["id"]
    api.post("/api/verdicts", json={"target": reading, "outcome": "confirm"})
    assert agent.post(f"/api/readings/{reading}/choice").status_code == 403
    assert project.sources.text(source) == old, "confirming a reading does not choose it"

    chosen = cli("reading", "choose", reading, "-p", project.path, "--json").json()
    text = project.sources.text(source)
    assert (text.content, text.replaces) == (
        "Don Lucas Mena vendió la mina. Ana Paz firmó.",
        old.id,
    )
    assert f"{reading}*" in cli("lines", "Libro 2", "-p", project.path).out
    lost, moved = project.claims.get(sold), project.claims.get(signed)
    assert chosen["unanchored"] == [sold]
    assert (lost.status, lost.unanchored, lost.verified) == ("current", True, False)
    assert text.content[moved.passage.start : moved.passage.end] == "Ana Paz firmó."
    assert (moved.verified, moved.passage.regions[0].y) == (True, 110)
    correction = json.loads(api.get("/api/episodes/export").text)
    assert (correction["before"]["content"], correction["after"]["line"]) == (LINES[0], "p1-l1")

    project.history.undo(chosen["action"])
    assert project.claims.get(sold).verified


def test_a_corrected_reading_is_a_new_reading_and_the_checkers(project, cli, endpoint, source):
    endpoint.name_in(project, parallel=1)
    command = ("check", "--model", "local", "--layer", "reading", "-p", project.path)
    assert "sees images" in cli(*command).err
    fix = {"outcome": "correct", "correction": {"content": "dió las minas."}}
    endpoint.script = [says(CONFIRM), says(fix)]
    done = cli(*command, "--images", "--source", source, "--page", "f. 1r")
    assert "2 confirmed, 1 corrected" in done.out
    for request, line, shade in zip(endpoint.requests, LINES, SHADES, strict=True):
        url = request.body["messages"][1]["content"][1]["image_url"]["url"]
        assert request.card == {"content": line}
        assert shades(base64.b64decode(url.removeprefix("data:image/png;base64,"))) == {shade}
    first, second = project.readings.lines(source).items[1].readings
    assert (second.corrects, second.author, second.trust) == (first.id, "local-model", "model")
    assert (first.counts, second.counts) == (True, False)

    assert cli("verdict", "take", first.verdicts[0].id, "-p", project.path).code == 0
    assert project.sources.text(source).content.startswith("Lucas Mesa vendió las minas.")
    assert project.verdicts.list(waiting=True).total == 0


def test_lines_given_anew_keep_the_image_and_the_earlier_readings(project, api, source):
    signed = claim_on(project, source, "Ana Paz firmó.", "Ana Paz", "firmó")
    anew = api.put(f"/api/sources/{source}/lines", json={"pages": pages(["Él ven-", *LINES[1:]])})
    assert anew.json()["unanchored"] == []
    assert project.claims.get(signed).passage.text == anew.json()["text"]
    line = project.readings.lines(source).items[0]
    assert (line.has_image, [each.counts for each in line.readings]) == (True, [False, True])


written = st.sampled_from(["la mina", "ven-", "dió", "Saint-", "Denis", "con¬", "1660-", "ñ y."])


@given(
    st.lists(st.lists(written, min_size=1, max_size=4), min_size=1, max_size=3), written, st.data()
)
def test_mending_one_line_gives_what_building_the_whole_would(sheets, new, data):
    def built():
        return from_lines([PageDraft(lines=[{"text": t} for t in lines]) for lines in sheets])

    before = built()
    page = data.draw(st.integers(0, len(sheets) - 1))
    line = data.draw(st.integers(0, len(sheets[page]) - 1))
    sheets[page][line] = new
    assert with_line(before, f"p{page + 1}-l{line + 1}", new) == built()
