"""What the linked-data routes share: content negotiation, CORS, and serving a large file."""

from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from fastapi import Request, Response
from fastapi.responses import FileResponse
from fastapi.routing import APIRoute
from starlette.background import BackgroundTask

from regesta.errors import RegestaError
from regesta.model.formats import Serialised, TripleFormat
from regesta_api.http import errors

T = TypeVar("T")
Handler = Callable[[Request], Coroutine[Any, Any, Response]]

TRIPLES = {each.media_type: each for each in TripleFormat} | {
    "application/json": TripleFormat.JSONLD,
    "application/x-turtle": TripleFormat.TURTLE,
    "application/turtle": TripleFormat.TURTLE,
    "text/plain": TripleFormat.NTRIPLES,
}
# No cookie opens these routes to another origin, and a token is sent only by whoever holds it.
_SHARED = {
    "Access-Control-Allow-Origin": "*",
    "Vary": "Accept, Authorization",
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, HEAD, POST",
    "Access-Control-Allow-Headers": "Accept, Authorization, Content-Type",
    "Access-Control-Max-Age": "86400",
}


class NotAcceptableError(RegestaError):
    code = "not_acceptable"

    def __init__(self, offered: Iterable[str]) -> None:
        super().__init__(f"`Accept` allows none of: {', '.join(offered)}.")


class LinkedRoute(APIRoute):
    """Open to pages of any origin, its refusals included."""

    def _inner_handler(self) -> Handler:
        return super().get_route_handler()

    def get_route_handler(self) -> Handler:
        handle = self._inner_handler()

        async def handler(request: Request) -> Response:
            if request.method == "OPTIONS":
                return Response(status_code=204, headers=_SHARED | _PREFLIGHT)
            try:
                response = await handle(request)
            except RegestaError as error:
                response = errors.refusal(error)
                # The SPARQL Protocol wants 400 for what the API would call 422.
                statuses = {"invalid": 400, NotAcceptableError.code: 406}
                response.status_code = statuses.get(error.code, response.status_code)
            response.headers.update(_SHARED)
            return response

        return handler


class BareRoute(LinkedRoute):
    """For an endpoint that takes only the request. FastAPI would parse its query a second time."""

    def _inner_handler(self) -> Handler:
        return self.endpoint


def preferred(request: Request, offers: Mapping[str, T]) -> T | None:
    """The offer that `Accept` rates highest. Of equals, the more exactly named, then the first."""
    ranges = dict(_ranges(request.headers.get("accept", "").strip() or "*/*"))

    def rating(media_type: str) -> tuple[float, int]:
        patterns = (media_type, f"{media_type.partition('/')[0]}/*", "*/*")
        return next(((ranges[p], -at) for at, p in enumerate(patterns) if p in ranges), (0, 0))

    best = max(offers, key=rating)
    return offers[best] if rating(best)[0] > 0 else None


def negotiated(request: Request, offers: Mapping[str, T]) -> T:
    chosen = preferred(request, offers)
    if chosen is None:
        raise NotAcceptableError(offers)
    return chosen


def sent(document: Serialised, status: int = 200) -> Response:
    return Response(document.text, status, media_type=document.media_type)


def download(write: Callable[[Path], object], name: str, media_type: str) -> Response:
    """Have a file written, send it, and delete it."""
    with ExitStack() as stack:
        path = Path(stack.enter_context(TemporaryDirectory())) / name
        write(path)
        tidy = BackgroundTask(stack.pop_all().close)
    return FileResponse(path, media_type=media_type, background=tidy)


def _ranges(accept: str) -> Iterator[tuple[str, float]]:
    for item in accept.lower().split(","):
        media_type, *parameters = (part.strip() for part in item.split(";"))
        weight = next((each[2:] for each in parameters if each.startswith("q=")), "1")
        try:
            yield media_type, float(weight)
        except ValueError:
            continue
