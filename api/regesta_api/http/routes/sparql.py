"""The SPARQL 1.1 Protocol, for queries only."""

from collections import defaultdict
from urllib.parse import parse_qsl

import anyio
from fastapi import APIRouter, Request, Response

from regesta.errors import InvalidError
from regesta.model.formats import ResultFormat, Serialised, TripleFormat
from regesta_api.http.access import reader_of
from regesta_api.http.errors import respond
from regesta_api.http.linked import (
    TRIPLES,
    BareRoute,
    NotAcceptableError,
    negotiated,
    preferred,
    sent,
)

router = APIRouter(route_class=BareRoute, include_in_schema=False)

_RESULTS = {each.media_type: each for each in ResultFormat} | {
    "application/json": ResultFormat.JSON,
    "application/xml": ResultFormat.XML,
    "text/xml": ResultFormat.XML,
}
_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_UPDATE = "application/sparql-update"
_WAITING = 64

Parameters = defaultdict[str, list[str]]


@router.api_route("/sparql", methods=["GET", "HEAD", "POST", "OPTIONS"])
async def sparql(request: Request) -> Response:
    reader = await reader_of(request)
    given = _parameters(request.scope["query_string"])
    if request.method == "POST":
        media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if media_type == _FORM:
            for key, values in _parameters(await request.body()).items():
                given[key] += values
        elif media_type in (_DIRECT, _UPDATE):
            given["query" if media_type == _DIRECT else "update"] += [_text(await request.body())]
        else:
            return respond(415, "unsupported_media_type", f"Send a query as {_DIRECT} or {_FORM}.")
    if given["update"]:
        raise InvalidError("SPARQL is read-only here. Write through the API, under /api.")
    if len(given["query"]) > 1 or (request.method == "POST" and not given["query"]):
        raise InvalidError("Give exactly one `query`.")

    def answer() -> Serialised:
        with reader as project:
            if not given["query"]:
                return project.resources.service(
                    str(request.base_url), negotiated(request, TRIPLES)
                )
            # Which of the two applies is known only once the query has been parsed.
            results, triples = preferred(request, _RESULTS), preferred(request, TRIPLES)
            found = project.graph.answer(
                given["query"][0],
                results=results or ResultFormat.JSON,
                triples=triples or TripleFormat.TURTLE,
                default_graphs=given["default-graph-uri"],
                named_graphs=given["named-graph-uri"],
            )
        is_graph = found.media_type in TRIPLES
        if (triples if is_graph else results) is None:
            raise NotAcceptableError(TRIPLES if is_graph else _RESULTS)
        return found

    # Queries wait on threads of their own, so that slow ones cannot hold up the rest of the API.
    state = request.app.state
    state.query_threads = getattr(state, "query_threads", None) or anyio.CapacityLimiter(_WAITING)
    return sent(await anyio.to_thread.run_sync(answer, limiter=state.query_threads))


def _parameters(encoded: bytes) -> Parameters:
    found: Parameters = defaultdict(list)
    try:
        for key, value in parse_qsl(_text(encoded), keep_blank_values=True, errors="strict"):
            found[key].append(value)
    except UnicodeDecodeError:
        raise InvalidError("The request is not in UTF-8.") from None
    return found


def _text(body: bytes) -> str:
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidError("The request is not in UTF-8.") from None
