"""A calculation's result as it is saved, and whether two results are the same."""

import csv
import io
import json
from collections import Counter
from typing import Any

from regesta.errors import InvalidError, Problem
from regesta.model.namespaces import shorten
from regesta.model.results import rows_of


def saved_form(results: str, records: str) -> str:
    """SPARQL JSON results as CSV, or as `true` or `false`.

    The project's own IRIs, which start with `records`, are written `id:…`, so that a result does
    not change when the project moves to another base.
    """
    try:
        data = json.loads(results)
    except ValueError:
        problem = Problem("grounding.query", "it must be a SELECT or an ASK query")
        raise InvalidError("The calculation is not valid.", [problem]) from None
    if "boolean" in data:
        return json.dumps(data["boolean"])
    names = data["head"]["vars"]
    out = io.StringIO()
    rows = (
        [_value(row.get(name), records) for name in names] for row in data["results"]["bindings"]
    )
    csv.writer(out, lineterminator="\n").writerows([names, *rows])
    return out.getvalue().removesuffix("\n")


def same_result(saved: str, now: str) -> bool:
    """Whether they have the same rows. A store may give equal rows in any order."""
    return Counter(rows_of(saved)) == Counter(rows_of(now))


def _value(term: dict[str, Any] | None, records: str) -> str:
    if term is None:
        return ""
    value = str(term["value"])
    if term["type"] == "bnode":
        return "[]"  # its label is new in every run
    if term["type"] != "uri":
        return value
    return f"id:{value.removeprefix(records)}" if value.startswith(records) else shorten(value)
