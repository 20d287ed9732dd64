import shutil

import pytest
from fastapi.testclient import TestClient

from regesta import Project
from regesta_api.http.app import create_app
from regesta_api.relay.server import relaying
from tests.linked_data.archive import BASE, fill


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """The invented archive, closed, with what is in it. Copy it before opening it."""
    path = tmp_path_factory.mktemp("archive") / "project"
    with Project.create(path, ["es"], base_iri=BASE, title="Archivo inventado") as project:
        made = fill(project)
        made.token = project.accounts.issue_token().token
    return path, made


@pytest.fixture(scope="session")
def made(template):
    return template[1]


@pytest.fixture
def archive(template, tmp_path):
    """A copy of the archive to write to."""
    path = shutil.copytree(template[0], tmp_path / "archive")
    with Project.open(path) as project, relaying(project):
        yield project


@pytest.fixture(scope="module")
def shelved(template, tmp_path_factory):
    """A copy of the archive that a whole module shares."""
    path = shutil.copytree(template[0], tmp_path_factory.mktemp("shelved") / "archive")
    with Project.open(path) as project, relaying(project):
        yield project


@pytest.fixture(scope="module")
def client(shelved, made):
    """An HTTP client of `shelved`, as its owner."""
    headers = {"Authorization": f"Bearer {made.token}"}
    return TestClient(
        create_app(shelved), "http://127.0.0.1", headers=headers, follow_redirects=False
    )
