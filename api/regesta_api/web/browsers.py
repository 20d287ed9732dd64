"""Addresses at which a browser gets a page, and a program the API's answer."""

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from starlette.routing import Match, Route
from starlette.types import Scope

from regesta.errors import NotFoundError
from regesta.model.ids import is_id
from regesta.model.resources import Resolution
from regesta.project.project import Project
from regesta_api.web import sessions
from regesta_api.web.templating import page_of
from regesta_api.web.visits import refused


def install(app: FastAPI) -> None:
    """After every other route."""
    app.state.resource_page = _resource_page
    app.router.routes.insert(0, _OwnIris("/id/{name}", _to_page, include_in_schema=False))
    app.router.routes.append(_ForBrowsers("/{rest:path}", _not_found, include_in_schema=False))


def _page(name: str) -> str | None:
    """That of an entity, a source or a claim, which a public project shows too."""
    return page_of(name) if is_id(name) and name[0] in "ces" else None


def _resource_page(request: Request, project: Project, found: Resolution) -> Response | None:
    # A token opens the API, and not the workbench.
    page = None if "authorization" in request.headers else _page(found.name)
    return RedirectResponse(page, 303) if page else None


class _ForBrowsers(Route):
    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        match, found = super().matches(scope)
        wanted = match is Match.FULL and self.wants(Request({**scope, **found}))
        return (match, found) if wanted else (Match.NONE, {})

    def wants(self, request: Request) -> bool:
        path = request.url.path
        # The framework redirects a path with a stray slash at its end.
        own = not (path.startswith("/api/") or path.endswith("/"))
        return own and request.headers.get("accept", "").startswith("text/html")


class _OwnIris(_ForBrowsers):
    """The API would ask for a token even of a browser that is signed in."""

    def wants(self, request: Request) -> bool:
        plain = not request.url.query and _page(request.path_params["name"])
        return bool(plain and super().wants(request) and sessions.secret_of(request))


def _to_page(request: Request) -> Response:
    return RedirectResponse(_page(request.path_params["name"]) or "/", 303)


def _not_found(request: Request) -> Response:
    return refused(request, NotFoundError("There is no page at this address."))
