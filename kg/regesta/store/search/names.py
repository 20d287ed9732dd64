"""Entities in the search index: the forms of their names, and which names are alike."""

import json
import sqlite3
from collections.abc import Sequence
from functools import lru_cache

from regesta.evidence.likeness import Match, Signature, best_match, blocks, signatures
from regesta.lexicon import Lexicon
from regesta.model.base import Id
from regesta.model.identity import EntityType
from regesta.model.labels import Curation
from regesta.model.search import Snippet
from regesta.model.states import EntityState
from regesta.store.search.words import expression, matches, words

# How many names are read on each side of one, in each of its blocks. However many people share a
# name, then, one entity's candidates cost the same, and all of them cost in proportion.
_REACH_FOR_ONE = 40
_REACH_FOR_ALL = 3

_NEAREST = """
SELECT id, signatures FROM entities WHERE id IN (
  SELECT * FROM (SELECT entity FROM blocks WHERE key = :key AND (name, entity) > (:name, :id)
                 ORDER BY name, entity LIMIT :reach)
  UNION ALL
  SELECT * FROM (SELECT entity FROM blocks WHERE key = :key AND (name, entity) < (:name, :id)
                 ORDER BY name DESC, entity DESC LIMIT :reach))
"""
_PAIRS = """
SELECT DISTINCT max(finder, found), min(finder, found) FROM pairs
JOIN entities AS one ON one.id = finder JOIN entities AS other ON other.id = found
WHERE :type IS NULL OR one.type = :type
ORDER BY likeness DESC, one.mentions * other.mentions DESC, 2, 1
"""


def put(db: sqlite3.Connection, entity: Id, state: EntityState | None, lexicon: Lexicon) -> None:
    """Index an entity in place of whatever was indexed of it."""
    rows = db.execute("SELECT row FROM forms WHERE entity = ?", (entity,)).fetchall()
    db.executemany("DELETE FROM form_words WHERE rowid = ?", rows)
    db.execute("DELETE FROM forms WHERE entity = ?", (entity,))
    if not state or not state.mentions or state.curation in (Curation.MERGED, Curation.REJECTED):
        _unfile(db, entity)
        return
    for form in dict.fromkeys((state.name, *state.forms)):
        row = db.execute("INSERT INTO forms VALUES (NULL, ?, ?)", (entity, form)).lastrowid
        folded = " ".join(words(form))
        db.execute("INSERT INTO form_words (rowid, words) VALUES (?, ?)", (row, folded))
    forms = signatures(state, lexicon)
    values = (state.mentions, entity, state.type, json.dumps(forms))
    same = "UPDATE entities SET mentions = ? WHERE id = ? AND type = ? AND signatures = ?"
    if not db.execute(same, values).rowcount:
        _unfile(db, entity)
        db.execute(
            "INSERT INTO entities (mentions, id, type, signatures) VALUES (?, ?, ?, ?)", values
        )
        filed = {(key, _order(f), entity) for f in forms for key, _ in blocks(f, state.type)}
        db.executemany("INSERT INTO blocks VALUES (?, ?, ?)", filed)


def find(db: sqlite3.Connection, wanted: Sequence[str]) -> dict[Id, str]:
    """The entities with a form that has the words, the best first, each with that form."""
    found: dict[Id, str] = {}
    for entity, form in db.execute(
        "SELECT entity, form FROM form_words JOIN forms ON forms.row = form_words.rowid "
        "JOIN entities ON id = entity WHERE form_words MATCH ? "
        "ORDER BY words = ? DESC, mentions DESC, id, forms.row",
        (expression(wanted, last_is_prefix=True), " ".join(wanted)),
    ):
        found.setdefault(entity, form)
    return found


def snippet(form: str, wanted: Sequence[str]) -> Snippet:
    return Snippet(text=form, matches=tuple(matches(form, wanted, last_is_prefix=True)))


def alike(db: sqlite3.Connection, entity: Id, reach: int = _REACH_FOR_ONE) -> dict[Id, Match]:
    """The entities whose names are like this one's, the most alike first."""
    row = db.execute("SELECT type, signatures FROM entities WHERE id = ?", (entity,)).fetchone()
    if row is None:
        return {}
    kind, ours = EntityType(row[0]), _decoded(row[1])
    near: dict[Id, str] = {}
    for key, name in {(key, _order(form)) for form in ours for _, key in blocks(form, kind)}:
        near.update(db.execute(_NEAREST, {"key": key, "name": name, "id": entity, "reach": reach}))
    near.pop(entity, None)
    compared = ((other, best_match(ours, _decoded(near[other]), kind)) for other in sorted(near))
    found = [(other, match) for other, match in compared if match]
    return dict(sorted(found, key=lambda pair: -pair[1].likeness))


def pairs(db: sqlite3.Connection, kind: EntityType | None) -> list[tuple[Id, Id]]:
    """Every pair of alike names, the later entity first. The most alike and most cited lead."""
    for (entity,) in db.execute("SELECT id FROM entities WHERE NOT paired").fetchall():
        db.execute("DELETE FROM pairs WHERE finder = ?", (entity,))
        found = alike(db, entity, _REACH_FOR_ALL)
        rows = ((entity, other, int(match.likeness)) for other, match in found.items())
        db.executemany("INSERT INTO pairs VALUES (?, ?, ?)", rows)
    db.execute("UPDATE entities SET paired = 1 WHERE NOT paired")
    return db.execute(_PAIRS, {"type": kind}).fetchall()


def _unfile(db: sqlite3.Connection, entity: Id) -> None:
    for statement in (
        "UPDATE entities SET paired = 0 WHERE id IN (SELECT finder FROM pairs WHERE found = :id)",
        "DELETE FROM pairs WHERE finder = :id OR found = :id",
        "DELETE FROM blocks WHERE entity = :id",
        "DELETE FROM entities WHERE id = :id",
    ):
        db.execute(statement, {"id": entity})


def _order(signature: Signature) -> str:
    return " ".join(signature.words)


@lru_cache(maxsize=65536)
def _decoded(stored: str) -> tuple[Signature, ...]:
    rows = json.loads(stored)
    return tuple(Signature(name, exact, tuple(keys), *rest) for name, exact, keys, *rest in rows)
