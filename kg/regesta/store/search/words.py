"""Words as the index holds them, and where they stand in the text as written."""

import re
from collections.abc import Iterator, Sequence

from regesta.model.text import fold

_WORD = re.compile(r"(?:[^\W_][\u0300-\u036f]*)+")


def words(text: str) -> list[str]:
    """The words of a text, without case or accents."""
    return [fold(word) for word in _WORD.findall(text)]


def expression(wanted: Sequence[str], *, last_is_prefix: bool = False) -> str:
    """The FTS5 query for all the words. Each is quoted, so none can be an operator."""
    quoted = ('"{}"'.format(word.replace('"', '""')) for word in wanted)
    return " ".join(quoted) + ("*" if last_is_prefix else "")


def matches(
    text: str, wanted: Sequence[str], *, last_is_prefix: bool = False
) -> Iterator[tuple[int, int]]:
    """The offsets of each of the wanted words in a text."""
    for match in _WORD.finditer(text):
        word = fold(match[0])
        if word in wanted or (last_is_prefix and word.startswith(wanted[-1])):
            yield match.span()
