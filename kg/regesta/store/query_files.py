"""Our own SPARQL, kept in `queries/*.rq`. `$name` there is a parameter, and `?name` a variable."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from regesta.model.namespaces import PREFIXES
from regesta.store.terms import Term

Binding = Term | int | Sequence[Term] | None
"""A term, a number for LIMIT or OFFSET, terms for VALUES, or None."""

PROLOGUE = "".join(f"PREFIX {prefix}: <{iri}>\n" for prefix, iri in PREFIXES.items())
_PARAMETER = re.compile(r"\$(\w+)")


def bind(query: str, bindings: Mapping[str, Binding]) -> str:
    """The text of a query. A line with a parameter that is None is left out: it is a filter.

    Parameters are filled in as whole serialised terms, which any SPARQL server accepts and in
    which a user's text cannot end a literal.
    """

    def value(match: re.Match[str]) -> str:
        given = bindings[match[1]]
        return str(given) if isinstance(given, str | int) else " ".join(given or ())

    return PROLOGUE + "\n".join(
        _PARAMETER.sub(value, line)
        for line, needed in _lines(query)
        if all(bindings[key] is not None for key in needed)
    )


@cache
def _lines(query: str) -> list[tuple[str, list[str]]]:
    text = (Path(__file__).parent / "queries" / f"{query}.rq").read_text(encoding="utf-8")
    code = (line for line in text.splitlines() if not line.lstrip().startswith("#"))
    return [(line, _PARAMETER.findall(line)) for line in code]
