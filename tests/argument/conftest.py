import pytest
from fastapi.testclient import TestClient

from regesta_api.http.app import create_app


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def apps():
    return []


@pytest.fixture
def api_as(project, apps):
    """As elsewhere, but with one application for all these tests: its first request is slow."""
    apps[:] = apps or [create_app(project)]
    apps[0].state.project = project

    def client(role="admin", kind="person", name=None):
        name = name or f"{kind} {len(project.accounts.list())}"
        token = project.accounts.create(name, kind=kind, role=role).token
        return TestClient(apps[0], "http://127.0.0.1", headers={"Authorization": f"Bearer {token}"})

    return client
