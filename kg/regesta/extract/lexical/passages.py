"""Cuts a text of any size into passages that the tagger can take one at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

LONGEST = 6000
"""In characters. A tagger's memory grows with the passage, and no sentence needs more."""

# A blank line, a page break, or a line that is a heading or an item of a list.
_BREAK = re.compile(r"\n[ \t>]*\n\s*|\f|\n(?=[ \t]*(?:#|[-*•] ))|(?m:^#[^\n]*(\n))")
_SENTENCE_END = re.compile(r"\w{4}[.!?][\"”»’)]?\s+(?=[^\sa-z])")
_SPACE = re.compile(r"\s+")


class Passage(NamedTuple):
    start: int
    text: str
    torn: bool = False
    """It begins within a sentence, whose subject or negation may have been left behind."""


def passages(text: str) -> Iterator[Passage]:
    """The text's paragraphs in order, the long ones cut between sentences."""
    start = 0
    for gap in _BREAK.finditer(text):
        yield from _cut(text, start, gap.start(1) if gap[1] else gap.start())
        start = gap.end()
    yield from _cut(text, start, len(text))


def _cut(text: str, start: int, end: int) -> Iterator[Passage]:
    torn = False
    while end - start > LONGEST:
        limit = start + LONGEST
        between_sentences = _last(_SENTENCE_END, text, start, limit)
        cut = between_sentences or _last(_SPACE, text, start, limit) or limit
        yield Passage(start, text[start:cut], torn)
        start, torn = cut, between_sentences is None
    if text[start:end].strip():
        yield Passage(start, text[start:end], torn)


def _last(pattern: re.Pattern[str], text: str, start: int, end: int) -> int | None:
    return max((found.end() for found in pattern.finditer(text, start, end)), default=None)
