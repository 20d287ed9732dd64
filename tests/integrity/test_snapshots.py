"""`add URL`, against a site of our own on loopback."""

import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from regesta.model.settings import Limits
from tests.support import all_quads

PAGE = """<html lang="en"><title>Pumps</title><script>alert("hidden")</script>
<h2>Document 1</h2><p>It is known that Pryor shipped
the <b>pump</b> in 1804.</p><h2>Document 2</h2><p>Nothing more.</p></html>"""
HTML = {"Content-Type": "text/html; charset=utf-8"}


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages = {"/pumps": (200, HTML, PAGE.encode())}
        self.asked, self.closing = [], threading.Event()

    def __truediv__(self, path):
        return f"http://127.0.0.1:{self.server_port}/{path}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path == "/slow":
            self.server.closing.wait()
        if self.path in ("/slow", "/dropped"):
            return
        status, headers, body = self.server.pages.get(self.path, (404, HTML, b"No such page"))
        self.send_response(status)
        for header in {"Content-Length": len(body), **headers}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def add(project, cli):
    return lambda *arguments: cli("add", *arguments, "-p", project.path)


@pytest.fixture
def wave(wave, site):
    for entry in wave["lanes"]["mines"]:
        entry["sources"][0]["url"] = site / ("pumps#top" if entry["id"] == "pump" else "flood")
    return wave


def text_of(project, source):
    return project.sources.text(source).content


def test_a_page_is_one_source_with_a_dated_snapshot(project, site, add, api):
    site.pages["/old"] = (301, {"Location": "/pumps"}, b"")
    assert "Would store" in add(site / "old", "--dry-run").out
    assert project.sources.list().total == 0
    before = datetime.now(UTC).replace(microsecond=0)
    (page,) = add(site / "old", "--json").json()["pages"]
    (source,) = project.sources.list().items
    assert (source.url, source.title, source.language) == (site / "old", "Pumps", "en")
    assert "Pryor shipped the pump in 1804." in text_of(project, source.id)
    assert "hidden" not in text_of(project, source.id)
    (taken,) = api.get(f"/api/sources/{page['source']}/snapshots").json()
    assert taken["url"] == site / "pumps"
    assert before <= datetime.fromisoformat(taken["at"]) <= datetime.now(UTC)
    assert [file.read_text() for file in (project.path / "originals").iterdir()] == [PAGE]
    assert add(site / "old", "--json").json()["action"] is None
    assert project.integrity.verify(strict=True).passed


def test_the_servers_charset_is_used(project, site, add):
    text = "Łukasz żył w Łodzi."
    site.pages["/pl"] = (200, {"Content-Type": "text/plain; charset=iso-8859-2"}, text.encode("l2"))
    (page,) = add(site / "pl", "--language", "pl", "--json").json()["pages"]
    assert text_of(project, page["source"]) == text


def test_a_wave_is_anchored_once_its_page_has_a_snapshot(project, site, add, wave, api, cli):
    api.post("/api/waves", json=wave).raise_for_status()
    assert api.post("/api/waves/march/anchor").json()["action"] is None
    assert site.asked == []  # the server fetches nothing for a caller
    assert "Cited with no quote by 1 claim" in add(site / "pumps").out
    assert project.sources.list().total == 2
    shown = cli("wave", "anchor", "-p", project.path).out
    assert "Anchored 1 claim" in shown
    assert "entry 'flood': there is no snapshot" in shown
    claim = project.claims.get(project.waves.get().items[0].claim)
    assert claim.passage.quote == "Pryor shipped the pump in 1804"
    assert (claim.author, claim.trust, claim.verified) == (
        "researcher-1 (imported)",
        "model",
        False,
    )
    api.post("/api/verdicts", json={"target": claim.id, "outcome": "confirm"}).raise_for_status()
    assert project.waves.get().items[0].verified


def test_words_that_leave_the_page_override_the_verdict(project, site, add, load, wave):
    add(site / "pumps")
    pump = load(wave, "--json").json()["wave"]["items"][0]
    assert (pump["verified"], pump["unanchored"]) == (True, False)
    site.pages["/pumps"] = (200, HTML, b"<p>This page has moved on.</p>")
    assert f"no longer on the page: {pump['claim']}" in add(site / "pumps").out
    claim = project.claims.get(pump["claim"])
    assert (claim.verified, claim.unanchored) == (False, True)
    assert len(project.web.snapshots(claim.source_id)) == 2


def test_a_quote_that_the_snapshot_lacks_is_reported(site, add, load, wave):
    add(site / "pumps")
    wave["lanes"]["mines"][0]["sources"][0]["quote"] = "Pryor sold the pump"
    done = load(wave, "--json").json()
    assert "entry 'pump': its quote is not in the snapshot" in done["notes"][0]
    assert done["wave"]["items"][0]["unanchored"]


def test_a_page_that_cannot_be_had_stores_nothing(project, site, add):
    project.workspace.folder.set("limits", Limits(file_mb=0.01, fetch_seconds=1).model_dump())
    site.pages |= {
        "/large": (200, HTML, b"<p>word</p>" * 1000),
        "/image": (200, {"Content-Type": "image/png"}, b"\x89PNG"),
        "/blank": (200, HTML, b"<html><script>draw()</script></html>"),
        "/cut": (200, HTML | {"Content-Length": 500}, b"<p>Half"),
        "/loop": (302, {"Location": "/loop"}, b""),
    }
    for path, words in {
        "gone": "404",
        "large": "file_mb",
        "slow": "fetch_seconds",
        "image": "image/png",
        "blank": "holds no text",
        "cut": "cannot be fetched",
        "loop": "redirects",
        "dropped": "cannot be fetched",
    }.items():
        outcome = add(site / "pumps", site / path)
        assert outcome.code == 1
        assert words in outcome.err
    assert add(site / "pumps", "notes.txt").code == 2
    assert add(site / "pumps", "--split", 2).code == 2
    assert "password" in add((site / "pumps").replace("//", "//ana:secret@")).err
    assert all_quads(project) == []
