"""Sources in the search index: their texts, cut into passages, and their titles."""

import json
import sqlite3
from collections.abc import Iterator, Sequence

from regesta.model.base import Id
from regesta.model.search import Snippet
from regesta.model.sources import Text
from regesta.model.states import SourceState
from regesta.store.search.words import expression, matches, words

_PASSAGE = 4000
"""The words of a search must all be in one passage, so that a hit in a book means something."""
_CONTEXT = 60
_SNIPPETS = 3


def put(db: sqlite3.Connection, source: Id, state: SourceState | None, text: Text | None) -> None:
    """Index a source in place of whatever was indexed of it."""
    rows = db.execute("SELECT row FROM passages WHERE source = ?", (source,)).fetchall()
    db.executemany("DELETE FROM passage_words WHERE rowid = ?", rows)
    db.execute("DELETE FROM passages WHERE source = ?", (source,))
    if state and (heading := " · ".join(filter(None, (state.title, state.reference)))):
        _add(db, source, None, 0, heading, [])
    if text:
        for start, end in _passages(text.content):
            within = (page for page in text.pages if page.start < end and start < page.end)
            pages = [(page.start, page.label or str(page.number)) for page in within]
            _add(db, source, text.id, start, text.content[start:end], pages)


def find(db: sqlite3.Connection, wanted: Sequence[str]) -> dict[Id, list[int]]:
    """The sources that have the words, the best first, each with its best passages."""
    found: dict[Id, list[int]] = {}
    for source, row in db.execute(
        "SELECT source, row FROM passage_words JOIN passages ON row = passage_words.rowid "
        "WHERE passage_words MATCH ? ORDER BY rank, source, start",
        (expression(wanted),),
    ):
        found.setdefault(source, []).append(row)
    return found


def snippets(db: sqlite3.Connection, rows: Sequence[int], wanted: Sequence[str]) -> list[Snippet]:
    """The stretches of the best passages that hold most of the words, in the text's order."""
    found: list[Snippet] = []
    for row in rows[:_SNIPPETS]:
        version, offset, content, pages = db.execute(
            "SELECT version, start, content, pages FROM passages WHERE row = ?", (row,)
        ).fetchone()
        for group in _groups(list(matches(content, wanted))):
            start, end = _around(content, group[0][0], group[-1][1])
            labels = [label for at, label in json.loads(pages) if at <= offset + group[0][0]]
            snippet = Snippet(
                text=content[start:end],
                matches=tuple((a - start, b - start) for a, b in group),
                version=version,
                start=offset + start if version else None,
                end=offset + end if version else None,
                page=labels[-1] if labels else None,
            )
            found.append(snippet)
    found.sort(key=lambda each: (-len(set(words(each.text)) & set(wanted)), each.version is None))
    return sorted(found[:_SNIPPETS], key=lambda each: each.start or 0)


def _add(
    db: sqlite3.Connection,
    source: Id,
    version: Id | None,
    start: int,
    content: str,
    pages: list[tuple[int, str]],
) -> None:
    values = (source, version, start, content, json.dumps(pages))
    row = db.execute("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid
    folded = " ".join(words(content))
    db.execute("INSERT INTO passage_words (rowid, words) VALUES (?, ?)", (row, folded))


def _passages(content: str) -> Iterator[tuple[int, int]]:
    start = 0
    while len(content) - start > _PASSAGE:
        limit = start + _PASSAGE
        breaks = (content.rfind(m, limit - _PASSAGE // 2, limit) for m in ("\n\n", ". ", "\n", " "))
        end = next((at + 1 for at in breaks if at > 0), limit)
        yield start, end
        start = end
    yield start, len(content)


def _groups(spans: list[tuple[int, int]]) -> list[list[tuple[int, int]]]:
    groups: list[list[tuple[int, int]]] = []
    for span in spans:
        if groups and span[1] - groups[-1][0][0] <= 2 * _CONTEXT:
            groups[-1].append(span)
        else:
            groups.append([span])
    return groups


def _around(content: str, start: int, end: int) -> tuple[int, int]:
    """Some context on each side, in whole words."""
    before = content.find(" ", start - _CONTEXT, start) + 1 if start > _CONTEXT else 0
    after = (
        content.rfind(" ", end, end + _CONTEXT) if end + _CONTEXT < len(content) else len(content)
    )
    return before or (start if start > _CONTEXT else 0), max(after, end)
