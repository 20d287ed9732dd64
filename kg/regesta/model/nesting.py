"""Measures how deeply JSON nests without parsing it, since a parser would recurse."""

import re

from regesta.errors import LimitError

_SIGNIFICANT = re.compile(rb'\\.?|["\[\]{}]', re.DOTALL)


class JsonDepth:
    """Takes a document in pieces, and refuses it as soon as it is too deep."""

    def __init__(self, limit: int) -> None:
        self._limit, self._depth = limit, 0
        self._in_string = False
        self._escape = b""

    def feed(self, piece: bytes) -> None:
        data, self._escape = self._escape + piece, b""
        for match in _SIGNIFICANT.finditer(data):
            token = match[0]
            if token == b"\\":  # at the very end: what it escapes is in the next piece
                self._escape = token
            elif token == b'"':
                self._in_string = not self._in_string
            elif not self._in_string and len(token) == 1:
                self._depth += 1 if token in b"[{" else -1
                if self._depth > self._limit:
                    raise LimitError(
                        f"The JSON nests deeper than the limit `nesting`, {self._limit} levels."
                    )
