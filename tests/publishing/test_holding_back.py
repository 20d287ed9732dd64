import json

import pytest

from tests.publishing.outputs import SECRETS, contents


def _found_in(files):
    everything = b"\n".join(name.encode() + data for name, data in files.items()).lower()
    return [secret for secret in [*SECRETS, "thackray"] if secret.encode() in everything]


@pytest.mark.parametrize("output", ["site", "book", "release"])
def test_nothing_restricted_or_of_the_living_reaches_any_byte(archive, output):
    assert _found_in(contents(getattr(archive, output))) == ["thackray"]


def test_the_project_itself_has_all_that_is_looked_for(archive, tmp_path):
    archive.project.exports.write(tmp_path / "all.nq")
    assert _found_in(contents(tmp_path)) == [*SECRETS, "thackray"]


@pytest.mark.parametrize("name", ["Orsolya Vexley", "Jessamy Pellow", "Sealed papers"])
def test_a_book_refuses_an_entry_that_is_held_back(archive, cli, tmp_path, name):
    done = cli("book", name, "-p", archive.project.path, "-o", tmp_path / "b.docx")
    assert (done.code, list(tmp_path.iterdir())) == (1, [])
    assert f"{name}: held back" in done.err


def test_verify_finds_the_counts_right_and_no_link_dead(archive, cli):
    outputs = ["--site", archive.site, "--release", archive.release]
    report = json.loads(cli("verify", "-p", archive.project.path, *outputs, "--json").out)
    assert (report["failures"], report["passed"]) == (0, True), report["findings"]
    for kind in ("site", "release"):
        manifest = json.loads(contents(getattr(archive, kind))["regesta-manifest.json"])
        assert (manifest["kind"], manifest["only"], manifest["counts"]["claims"]) == (kind, None, 5)
        assert manifest["revision"] == archive.project.workspace.store.read().revision()
