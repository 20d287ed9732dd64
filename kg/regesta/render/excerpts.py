"""The words around a name, to quote for someone who is in no claim."""

import re

_REACH = 160
# A stop after a single letter is an initial's, and ends no sentence.
_BREAK = re.compile(r"(?<=\w\w[.!?;])\s+|(?<=[.!?][\"”»)])\s+|\n\s*\n")
_SPACE = re.compile(r"\s+")


def around(text: str, start: int, end: int) -> tuple[int, int]:
    """The bounds of the sentence that holds a span; of a long one, the nearest whole words."""
    left, right = max(start - _REACH, 0), min(end + _REACH, len(text))
    if breaks := list(_BREAK.finditer(text, left, start)):
        left = breaks[-1].end()
    elif left and (space := _SPACE.search(text, left, start)):
        left = space.end()
    if following := _BREAK.search(text, end, right):
        right = following.start()
    elif right < len(text) and (spaces := list(_SPACE.finditer(text, end, right))):
        right = spaces[-1].start()
    excerpt = text[left:right]
    return left + len(excerpt) - len(excerpt.lstrip()), left + len(excerpt.rstrip())
