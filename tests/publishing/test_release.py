import hashlib
import json
import shutil

import pytest
from lxml import etree

from regesta.errors import ForbiddenError
from tests.publishing.outputs import HOSTILE, contents
from tests.support import say, who

DATACITE = {"d": "http://datacite.org/schema/kernel-4"}
DETAILS = [
    "--title",
    "Papeles",
    "--creator",
    "Roldán, Ana",
    "--publisher",
    "Imprenta Sur",
    "--licence",
    "CC-BY-4.0",
]


def _metadata(release, path):
    return etree.parse(release / "datacite.xml").xpath(path, namespaces=DATACITE)


def _died(project, name, year):
    return say(project, f"{name} murió en {year}.", {"deceased": name}, kind="death", date=year)


def test_a_release_is_checksummed_and_read_only(archive):
    files = contents(archive.release)
    sums = {
        name: digest
        for digest, name in map(str.split, files.pop("SHA256SUMS").decode().splitlines())
    }
    assert sums == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    assert {
        "data/project.nq",
        "data/crm.ttl",
        "data/tables/claims.csv",
        "shapes.ttl",
        "ontology.ttl",
        "LICENSE.txt",
    } < sums.keys()
    assert not [name for name in files if (archive.release / name).stat().st_mode & 0o222]


def test_its_data_restores_to_the_entries_that_it_lists(archive, cli, tmp_path):
    assert cli("init", "-p", tmp_path, "--language", "en").code == 0
    assert (
        cli("add", "--restore", archive.release / "data" / "project.nq", "-p", tmp_path).code == 0
    )
    listed = map(json.loads, contents(archive.release)["entries.jsonl"].splitlines())
    [text] = (each["text"] for each in listed if each["id"] == archive.abel)
    assert cli("entry", archive.abel, "-p", tmp_path).out.split() == text.split()


def test_its_metadata_has_what_datacite_requires_and_markup_stays_text(archive):
    required = ["identifier", "creators", "titles", "publisher", "publicationYear", "resourceType"]
    assert [etree.QName(each).localname for each in _metadata(archive.release, "/d:resource/*")][
        :6
    ] == required
    assert _metadata(archive.release, "//d:creatorName/text()") == ["Finch, Rhoda", HOSTILE]
    assert _metadata(archive.release, "//d:rights/@rightsIdentifier") == ["CC0-1.0"]


def test_its_credits_keep_people_and_models_apart(archive):
    people, models = contents(archive.release)["CREDITS.txt"].decode().split("software, models")
    assert "Rhoda Finch (claims: 0, verdicts: 2)" in people
    assert "reader-7b (claims: 0, verdicts: 2)" in models
    assert "Deed of sale" in models


def test_the_next_release_lists_what_changed_and_names_nobody_now_held_back(project, cli, tmp_path):
    names = ["Ana Roldán", "Blas Otero", "Ciro Maza", "Dora Nieva", "D. Nievas"]
    ana, _, ciro, dora, twin = (who(_died(project, name, "1800"), "deceased") for name in names)
    first = cli(
        "release", "-p", project.path, *DETAILS, "--doi", "https://doi.org/10.5555/one", "--json"
    ).json()
    assert (first["version"], first["changes"]["since"]) == ("1", None)
    shutil.move(project.path / "releases" / "1", tmp_path / "deposited")

    say(project, "Ana Roldán nació en 1740.", {"newborn": "Ana Roldán"}, kind="birth", date="1740")
    eva = who(_died(project, "Eva Prado", "1810"), "deceased")
    project.privacy.set(ciro, "restricted")
    project.entities.merge(twin, dora)
    changes = cli("release", "-p", project.path, *DETAILS, "--json").json()["changes"]
    entities = {
        kind: [e["id"] for e in changes[kind] if e["id"][0] == "e"] for kind in ("added", "changed")
    }
    assert entities == {"added": [eva], "changed": [dora, ana]}
    assert (changes["since"], changes["merged"][twin]["id"], changes["removed"]) == ("1", dora, 1)
    second = project.path / "releases" / "2"
    assert f"{ana}  Ana Roldán" in contents(second)["CHANGES.txt"].decode()
    assert not any(b"Maza" in data or ciro.encode() in data for data in contents(second).values())
    assert _metadata(second, "//d:relatedIdentifier[@relationType='IsNewVersionOf']/text()") == [
        "10.5555/one"
    ]


def test_details_come_from_the_settings_and_only_narrows_the_data(project, cli):
    project.curation.set([_died(project, "Ana Roldán", "1800").id])
    _died(project, "Blas Otero", "1801")
    (project.path / "terms.txt").write_text("Uso académico\n\nSolo con cita.", encoding="utf-8")
    creator = "Roldán, Ana https://orcid.org/0000-0002-1825-0097"
    project.workspace.configure(
        "imprint", {"creators": [creator], "publisher": "Sur", "licence": "terms.txt"}
    )
    done = cli(
        "release", "-p", project.path, "--title", "Papeles", "--only", "curated", "--version", "0.1"
    )
    assert "1 claim." in done.out
    assert "regesta rebase" in done.err
    release = project.path / "releases" / "0.1"
    assert "Solo con cita." in contents(release)["LICENSE.txt"].decode()
    assert _metadata(release, "//d:creator/*/text()") == [
        "Roldán, Ana",
        "https://orcid.org/0000-0002-1825-0097",
    ]


def test_a_release_is_refused_without_what_only_the_user_can_know(project, cli):
    done = cli("release", "-p", project.path)
    assert (done.code, (project.path / "releases").exists()) == (1, False)
    assert all(
        option in done.err for option in ("--title", "--creator", "--publisher", "--licence")
    )


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--licence", "whatever"], "is not one of CC0-1.0"),
        (["--licence", "regesta.toml"], "is not one of CC0-1.0"),
        (["--version", "../2"], "use letters, digits"),
        (["--version", "1"], "has been released"),
        (["--since", "9"], "The releases are: 1."),
        (["--doi", "zenodo.1"], "10.1234/suffix"),
        (["--creator", "Finch, Rhoda 0000-0002-1825-0098"], "wrong digit"),
        (["--publisher", " "], "cannot be blank"),
    ],
)
def test_wrong_details_are_refused_by_name(archive, cli, tmp_path, options, reason):
    done = cli("release", "-p", archive.project.path, "-o", tmp_path / "r", *DETAILS, *options)
    assert (done.code, list(tmp_path.iterdir())) == (1, [])
    assert reason in done.err


def test_a_release_is_never_written_over(archive, cli):
    before = contents(archive.release)
    done = cli("release", "-p", archive.project.path, "-o", archive.release, *DETAILS)
    assert (done.code, contents(archive.release)) == (1, before)
    assert "never changed" in done.err


def test_an_agent_cannot_make_a_release(project):
    token = project.accounts.create("helper", kind="agent", role="admin").token
    with pytest.raises(ForbiddenError):
        project.acting_as(token).publications.release()
