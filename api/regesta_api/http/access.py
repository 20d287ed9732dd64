"""What every route depends on: the project as the caller's account, and paging."""

from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from regesta.errors import UnauthenticatedError
from regesta.project.project import Project

_bearer = HTTPBearer(auto_error=False, description="A token from `regesta account token`.")


async def _as_caller(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Project:
    if given is None:
        raise UnauthenticatedError(
            "This project is private. Send a token as `Authorization: Bearer …`; "
            "`regesta account token` issues one."
        )
    project: Project = request.app.state.project
    return project.acting_as(given.credentials)


async def caller_of(request: Request) -> Project:
    """For a route that must know who calls before it reads the body."""
    return await _as_caller(request, await _bearer(request))


Caller = Annotated[Project, Depends(_as_caller)]
Offset = Annotated[int, Query(ge=0, description="How many to pass over.")]
Limit = Annotated[int, Query(ge=1, le=1000, description="How many to give.")]
PAGE = 50
