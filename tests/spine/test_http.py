"""What holds for every route."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from regesta import Project
from regesta.store.backend import Change
from tests.support import add_source, draft, serving


def test_every_error_has_one_shape(api, api_as):
    anonymous = {"Authorization": ""}
    for response, status, code in (
        (api.get("/api/claims", headers=anonymous), 401, "unauthenticated"),
        (api_as("reader").post("/api/claims", json={"text": "Nota."}), 403, "forbidden"),
        (api.get("/api/claims/c0000000000"), 404, "not_found"),
        (api.get("/api/nothing"), 404, "not_found"),
        (api.put("/api/claims"), 405, "method_not_allowed"),
        (api.get("/api/claims?limit=0"), 422, "invalid"),
        (
            api.post("/api/claims", content="{", headers={"Content-Type": "application/json"}),
            422,
            "invalid",
        ),
    ):
        error = response.json()["error"]
        assert (response.status_code, error["code"]) == (status, code)
        assert error.keys() == {"code", "message", "problems"}


def test_lists_are_paged(project, api):
    for number in range(5):
        add_source(project, f"Texto {number}.")
    pages = [api.get("/api/sources", params={"offset": n, "limit": 2}).json() for n in (0, 2, 4)]
    assert [(len(page["items"]), page["total"]) for page in pages] == [(2, 5), (2, 5), (1, 5)]
    assert len({item["id"] for page in pages for item in page["items"]}) == 5


def test_a_source_can_be_given_as_text_and_is_normalised(api):
    made = api.post("/api/sources", json={"text": "Quibdo\u0301\r\n", "reference": "f. 1"})
    source = made.json()["source"]
    assert api.get(f"/api/sources/{source['id']}/text").json()["content"] == "Quibdó\n"
    assert (
        api.post("/api/sources", json={"text": "Quibdó\n", "reference": "f. 1"}).status_code == 409
    )
    assert api.post("/api/sources", json={"text": " "}).status_code == 422
    assert api.post("/api/sources", json={"text": "a", "language": "xx"}).status_code == 422


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        (b"[" * 100_000, "nesting"),
        (b" " * 10_000_001, "request_mb"),
        (iter([b" " * 6_000_000] * 2), "request_mb"),
    ],
    ids=["deep", "long", "long and chunked"],
)
def test_a_body_past_a_limit_is_refused_by_the_limits_name(api, body, limit):
    refused = api.post("/api/claims", content=body, headers={"Content-Type": "application/json"})
    assert (refused.status_code, limit in refused.json()["error"]["message"]) == (413, True)


def test_brackets_in_a_string_are_not_nesting(api):
    assert api.post("/api/claims", json={"text": '\\"' + "[" * 500}).status_code == 201


def test_the_api_is_described_on_a_page_that_loads_nothing(api):
    page = api.get("/api/docs").text
    assert "GET /api/entities/{id}/readable" in page
    assert not re.search(r"""(src|href)=["']?(https?:)?//""", page)
    assert "/api/claims" in api.get("/api/openapi.json").json()["paths"]


def test_sixteen_clients_lose_nothing_and_see_no_server_error(tmp_path):
    with Project.create(tmp_path, ["es"]) as project:
        source = add_source(project, "Nació Ana Mena.")
        token = project.accounts.issue_token().token

    def client(number):
        headers = {"Authorization": f"Bearer {token}"}
        with httpx.Client(base_url=f"{address}/api", headers=headers, timeout=120) as http:
            born = draft(source, "Nació", roles={"newborn": "Ana Mena"}, date=str(1700 + number))
            made = http.post("/claims", json=born).raise_for_status().json()
            entity = made["claim"]["about"][0]
            for path in ("/claims", f"/entities/{entity}/readable", "/search?q=Ana", "/actions"):
                assert http.get(path).status_code < 500
            correction = f"/claims/{made['claim']['id']}/correction"
            return http.post(correction, json={"doubt": "possible"}).json()["claim"]["id"]

    with serving(tmp_path) as (address, _), ThreadPoolExecutor(16) as pool:
        acknowledged = set(pool.map(client, range(16)))
    with Project.open(tmp_path) as project:
        assert {claim.id for claim in project.claims.list().items} == acknowledged
        assert project.workspace.store.drift() == Change()
