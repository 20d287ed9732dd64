"""Each limit at its default, in a server that the system kills if it takes much memory or time."""

import zipfile
from types import SimpleNamespace

import httpx
import psutil
import pytest

from regesta import Project
from tests.support import serving

pytestmark = pytest.mark.skipif(not psutil.LINUX, reason="only Linux caps another process")

# Less than it would take to read any of the large inputs below.
MEMORY, CPU_SECONDS = 480_000_000, 60
DEEP = 200_000


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    path = tmp_path_factory.mktemp("capped")
    with Project.create(path, ["es"]) as project:
        headers = {"Authorization": f"Bearer {project.accounts.create('Ana').token}"}
    with (
        serving(path) as (address, server),
        httpx.Client(base_url=address, headers=headers, timeout=60, trust_env=False) as http,
    ):
        process = psutil.Process(server.pid)
        process.rlimit(psutil.RLIMIT_DATA, (MEMORY, psutil.RLIM_INFINITY))
        process.rlimit(psutil.RLIMIT_CPU, (CPU_SECONDS, psutil.RLIM_INFINITY))
        yield SimpleNamespace(path=path, http=http)
        assert http.get("/api/sources").json()["total"] == 0


def sparse(path):
    with path.open("wb") as file:
        file.truncate(500_000_001)


def bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", "0" * 1000)
        archive.infolist()[0].file_size = 2_000_000_001


def nested(start, opening, closing, end=""):
    return lambda path: path.write_text(start + opening * DEEP + closing * DEEP + end)


TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>'


@pytest.mark.parametrize(
    ("name", "make", "limit"),
    [
        ("long.txt", sparse, "file_mb"),
        ("bomb.docx", bomb, "unpacked_mb"),
        ("deep.xml", nested(TEI, "<div>", "</div>", "</body></text></TEI>"), "nesting"),
        ("deep.html", nested("<html><body>", "<div>", "</div>"), "nesting"),
        ("deep.jsonld", nested("", "[", "]"), "nesting"),
    ],
)
def test_a_file_past_a_limit(cli, capped, tmp_path, name, make, limit):
    make(tmp_path / name)
    refused = cli("add", tmp_path / name, "-p", capped.path)  # which the server reads
    assert (refused.code, f"limits.{limit}" in refused.err) == (1, True), refused.err


@pytest.mark.parametrize(
    ("route", "media_type", "pieces", "limit"),
    [
        ("/api/claims", "json", [b" " * 1_000_000] * 500, "request_mb"),
        ("/api/claims", "json", [b"[" * DEEP], "nesting"),
        ("/sparql", "sparql-query", [b"ASK {} #", b"x" * 100_000], "query_kb"),
        ("/sparql", "sparql-query", [b"ASK ", b"{" * 40_000, b"}" * 40_000], "nesting"),
    ],
    ids=["long body", "deep body", "long query", "deep query"],
)
def test_a_request_past_a_limit(capped, route, media_type, pieces, limit):
    headers = {"Content-Type": f"application/{media_type}"}
    refused = capped.http.post(route, content=iter(pieces), headers=headers)
    assert (refused.status_code, limit in refused.text) == (413, True), refused.text


def test_a_result_past_the_limit_of_rows(capped):
    tables = " ".join(f"VALUES ?{name} {{ {'1 ' * 100} }}" for name in "abcde")
    refused = capped.http.post("/sparql", data={"query": f"SELECT * {{ {tables} }}"})
    assert (refused.status_code, "query_rows" in refused.text) == (413, True), refused.text
