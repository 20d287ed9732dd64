"""Keeps the search index in step with the store.

An action only notes what it changed, and the next reader indexes that. An index that has missed
an action, or that is missing or damaged, is made again from the store.
"""

import sqlite3
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from regesta.errors import UnavailableError
from regesta.lexicon import Lexicons
from regesta.model.base import Id
from regesta.model.identity import Entity
from regesta.model.sources import Source, Text
from regesta.model.states import EntityState, SourceState
from regesta.store.derive import Derivation
from regesta.store.search import names, texts
from regesta.store.store import Store
from regesta.store.transaction import Transaction

T = TypeVar("T")

_VERSION = 1
"""Raised whenever the schema, the folding of words or the blocks change."""
_BATCH = 500


class SearchIndex:
    def __init__(self, path: Path, store: Store, lexicons: Lexicons) -> None:
        self._path, self._store, self._lexicons = path, store, lexicons
        self._db: sqlite3.Connection | None = None
        # Whoever needs both locks takes the store's first.
        self._lock = threading.RLock()

    def read(self, question: Callable[[sqlite3.Connection], T]) -> T:
        """Ask something of the index, once it is current."""
        try:
            try:
                return self._ask(question)
            except sqlite3.DatabaseError:
                self.discard()
                return self._ask(question)
        except (sqlite3.Error, OSError) as error:
            raise UnavailableError(
                f"The search index {self._path} cannot be made: {error}"
            ) from error

    def note(self, action: Id, derived: Derivation) -> None:
        """Listens to the store."""
        with self._lock:
            if not self._path.exists():
                return
            assert isinstance(derived.snapshot, Transaction)
            changed = [*derived.changed(EntityState), *derived.changed(SourceState)]
            try:
                with self._connection() as db:
                    db.executemany("INSERT OR IGNORE INTO pending VALUES (?)", zip(changed))
                    db.execute(
                        "UPDATE progress SET revision = ? WHERE revision = ?",
                        (action, derived.snapshot.previous),
                    )
            except sqlite3.DatabaseError:
                self.discard()

    def discard(self) -> None:
        """Delete the index, so that the next reader makes it anew."""
        with self._lock:
            self.close()
            for suffix in ("", "-wal", "-shm"):
                self._path.with_name(self._path.name + suffix).unlink(missing_ok=True)

    def close(self) -> None:
        with self._lock:
            if self._db:
                self._db.close()
                self._db = None

    def _ask(self, question: Callable[[sqlite3.Connection], T]) -> T:
        with self._lock:
            if self._is_sound() and not self._pending():
                with self._connection() as db:
                    return question(db)
        with self._store.lock, self._lock:
            if not self._is_sound():
                self._start_again()
            self._catch_up()
        with self._lock, self._connection() as db:
            return question(db)

    def _connection(self) -> sqlite3.Connection:
        if self._db is None:
            self._db = sqlite3.connect(self._path, check_same_thread=False)
            # A crash may lose the last notes, and the revision then shows it.
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        return self._db

    def _is_sound(self) -> bool:
        if not self._path.exists():
            return False
        db = self._connection()
        if db.execute("PRAGMA user_version").fetchone() != (_VERSION,):
            return False
        used = db.execute("SELECT code, version FROM lexicons").fetchall()
        if any(self._lexicons[code].version != version for code, version in used):
            return False
        noted: Id | None = db.execute("SELECT revision FROM progress").fetchone()[0]
        return noted == self._store.read().revision()

    def _start_again(self) -> None:
        self.discard()
        self._path.parent.mkdir(exist_ok=True)
        snapshot = self._store.read()
        with self._connection() as db:
            db.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
            everything = snapshot.all_ids(Entity) | snapshot.all_ids(Source)
            db.executemany("INSERT INTO pending VALUES (?)", zip(everything))
            db.execute("UPDATE progress SET revision = ?", (snapshot.revision(),))
            db.execute(f"PRAGMA user_version = {_VERSION}")

    def _pending(self) -> list[Id]:
        rows = self._connection().execute("SELECT id FROM pending LIMIT ?", (_BATCH,))
        return [record for (record,) in rows]

    def _catch_up(self) -> None:
        while batch := self._pending():
            with self._connection() as db:
                self._index_entities(db, [each for each in batch if each[0] == Entity.prefix])
                self._index_sources(db, [each for each in batch if each[0] == Source.prefix])
                db.executemany("DELETE FROM pending WHERE id = ?", zip(batch))

    def _index_entities(self, db: sqlite3.Connection, entities: list[Id]) -> None:
        states = self._store.read().states(EntityState, entities)
        for entity in entities:
            state = states.get(entity)
            lexicon = self._lexicons[state.language if state else None]
            names.put(db, entity, state, lexicon)
            db.execute(
                "INSERT OR IGNORE INTO lexicons VALUES (?, ?)", (lexicon.code, lexicon.version)
            )

    def _index_sources(self, db: sqlite3.Connection, sources: list[Id]) -> None:
        states = self._store.read().states(SourceState, sources)
        for source in sources:
            state = states.get(source)
            # A snapshot remembers what it reads, so each text has its own.
            text = self._store.read().get(Text, state.text) if state and state.text else None
            texts.put(db, source, state, text)
