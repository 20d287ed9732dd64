"""Running a user's read-only SPARQL over the default dataset."""

import re
from typing import Any, Literal

import pyoxigraph as ox

from regesta.errors import InvalidError, LimitError
from regesta.model.namespaces import PREFIXES
from regesta.store.terms import Iris

ResultFormat = Literal["json", "csv"]


def run(store: ox.Store, iris: Iris, query: str, form: ResultFormat, nesting: int) -> str:
    """The result in a W3C results format, or as Turtle for CONSTRUCT and DESCRIBE."""
    if _depth(query) > nesting:
        raise LimitError(f"The query nests deeper than the limit `nesting`, {nesting} levels.")
    prefixes = {**PREFIXES, "id": iris.records}
    # Only a copy in which SERVICE is misspelt is ever tried, since parsing may start to evaluate.
    if error := _syntax_error(_misspelt("service", query), prefixes):
        hint = " SERVICE is not allowed." if "service" in query.lower() else ""
        raise InvalidError(f"That is not a read-only SPARQL query: {error}.{hint}")
    graphs: list[Any] = [ox.NamedNode(term[1:-1]) for term in iris.graphs.values()]
    own_dataset = _syntax_error(_misspelt("from", query), prefixes) is not None
    default = None if own_dataset else graphs
    result = store.query(query, prefixes=prefixes, default_graph=default)
    if isinstance(result, ox.QueryTriples):
        return (ox.serialize(result, format=ox.RdfFormat.TURTLE, prefixes=PREFIXES) or b"").decode()
    wanted = ox.QueryResultsFormat.JSON if form == "json" else ox.QueryResultsFormat.CSV
    return (result.serialize(format=wanted) or b"").decode()


def _misspelt(keyword: str, query: str) -> str:
    """A copy that still parses only if the word is nowhere a keyword."""
    return re.sub(keyword, lambda word: word[0][::-1], query, flags=re.IGNORECASE)


def _syntax_error(query: str, prefixes: dict[str, str]) -> str | None:
    try:
        ox.Store().query(query, prefixes=prefixes)
    except SyntaxError as error:
        return str(error).partition("\n")[0]
    return None


def _depth(query: str) -> int:
    depth = deepest = 0
    for bracket in re.findall(r"[{(\[\])}]", query):
        depth = depth + 1 if bracket in "{([" else max(depth - 1, 0)
        deepest = max(deepest, depth)
    return deepest
