"""What a query must pass before it is evaluated. This runs in the worker: parsing can crash."""

import re
import secrets
import string
from collections.abc import Callable

from regesta.errors import InvalidError, LimitError, Problem

Parser = Callable[[str], object]
"""Raises `SyntaxError` for a text that is not a query."""

_NOT_KEYWORDS = re.compile(
    r"""  \"{3}(?:[^\\]|\\.)*?\"{3} | '{3}(?:[^\\]|\\.)*?'{3}
        | "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)*'
        | <[^<>"{}|^`\x00-\x20]*> | \#[^\n]* | [?$@]\w+
        | (?<![\w-])[\w-]*:(?:[\w:%-]|\\.)*
    """,
    re.VERBOSE | re.DOTALL,
)
_UPDATE = re.compile(r"\b(insert|delete|load|clear|drop|create|add|move|copy)\b", re.IGNORECASE)
_POSITION = re.compile(r"error at (\d+):(\d+): ")
_REASONS = {
    "Prefix not found": "a prefix may not be declared",
    "The SELECT contains a variable that is unbound": "a selected variable is not grouped",
}
_SHOWN = 30


def refuse_unless_safe(query: str, nesting: int, parse: Parser) -> None:
    """Refuse deep nesting and a `SERVICE` clause. An update needs no guard: it never parses."""
    code = _NOT_KEYWORDS.sub(" ", query)
    if _depth(code) > nesting:
        raise LimitError(f"The query nests deeper than the limit `nesting`, {nesting} levels.")
    if not _needs_keyword("service", query, parse):
        return
    # The pattern above can be misled, so it only chooses the message. The parser has decided.
    if "service" in code.lower():
        raise InvalidError("SERVICE is not allowed: a query reads this project and nothing else.")
    try:
        parse(_respelt("service", query, lambda word: word[:3] + "q" + word[4:]))
    except SyntaxError as error:
        raise malformed(query, error) from None
    raise InvalidError("The query is malformed, or uses SERVICE, which is not allowed.")


def has_own_dataset(query: str, parse: Parser) -> bool:
    """Whether the query has a `FROM` clause, which a default dataset must not override."""
    return _needs_keyword("from", query, parse)


def malformed(query: str, error: SyntaxError) -> InvalidError:
    """The parser's complaint, with its position and without its list of character classes."""
    if update := _UPDATE.search(_NOT_KEYWORDS.sub(" ", query)):
        return InvalidError(
            f"{update[0].upper()} is an update, and SPARQL is read-only here. "
            "Write through the commands or the API, which record who did what."
        )
    found = _POSITION.match(str(error))
    if not found:
        return InvalidError(f"The query is not valid SPARQL: {error}")
    line, column = int(found[1]), int(found[2])
    before = query.split("\n")[line - 1][: column - 1].strip()[-_SHOWN:]
    reasons = [reason for words, reason in _REASONS.items() if words in str(error)]
    detail = "; ".join(
        [
            f"it cannot be read beyond “{before}”" if before else "it cannot be read from here",
            *reasons,
        ]
    )
    where = f"line {line}, column {column}"
    return InvalidError(f"The query has a syntax error at {where}.", [Problem(where, detail)])


def _needs_keyword(keyword: str, query: str, parse: Parser) -> bool:
    """Whether the query fails to parse once the word is spoilt wherever it stands.

    A name, a string or an IRI survives that, and a keyword does not. The original is never
    tried, since parsing it may start to evaluate it. The letters are unforeseeable and the case
    is kept, so that no prefix can be declared for the copy alone.
    """
    if keyword not in query.lower():
        return False
    letters = "".join(secrets.choice(string.ascii_lowercase) for _ in range(16))
    try:
        parse(_respelt(keyword, query, lambda word: word[:2] + letters + word[2:]))
    except SyntaxError:
        return True
    return False


def _respelt(keyword: str, query: str, change: Callable[[str], str]) -> str:
    return re.sub(keyword, lambda word: change(word[0]), query, flags=re.IGNORECASE)


def _depth(code: str) -> int:
    depth = deepest = 0
    for bracket in re.findall(r"[{(\[\])}]", code):
        depth = depth + 1 if bracket in "{([" else max(depth - 1, 0)
        deepest = max(deepest, depth)
    return deepest
