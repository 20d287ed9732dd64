"""Sources, entities and claims in order, so that a page costs the same in a project of any size.

SPARQL would sort and count a whole list for each page of it.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from regesta.model.base import Id
from regesta.model.claims import Claim
from regesta.model.grounding import Passage, RecordCitation
from regesta.model.labels import Curation
from regesta.model.namespaces import PREFIXES
from regesta.model.states import ClaimState, EntityState, SourceState
from regesta.store.chains import resting_on
from regesta.store.derive import Derivation
from regesta.store.side_index import SideIndex
from regesta.store.snapshot import Snapshot

Table = Literal["sources", "entities", "claims"]

_COLUMNS: dict[Table, tuple[str, ...]] = {
    "sources": ("id", "key", "collection", "language"),
    "entities": ("id", "key", "type", "curation", "named", "shown", "mentions"),
    "claims": ("id", "kind", "status", "curation", "corroboration", "chained"),
}
_HIDDEN = (Curation.MERGED, Curation.REJECTED)


class Slice(NamedTuple):
    ids: list[Id]
    total: int


class Listings(SideIndex):
    schema: ClassVar[Path] = Path(__file__).with_name("schema.sql")
    version: ClassVar[int] = 3

    def page(
        self,
        table: Table,
        offset: int = 0,
        limit: int | None = None,
        *,
        among: Collection[Id] | None = None,
        most_mentioned: bool = False,
        **equal: object,
    ) -> Slice:
        """The rows whose columns have the values given, where those are not None."""
        wanted = {column: equal[column] for column in _COLUMNS[table] if column in equal}
        assert wanted.keys() == equal.keys()
        tests = {f"{column} = ?": value for column, value in wanted.items() if value is not None}
        if among is not None:
            # The plus signs keep SQLite off the other indexes, which would read far more rows.
            tests = {f"+{test}": value for test, value in tests.items()}
            tests["id IN (SELECT value FROM json_each(?))"] = json.dumps([*among])
        where, values = f"WHERE {' AND '.join(tests) or 1}", [*tests.values()]
        counted = among is None and table != "sources"
        total = f"COALESCE(SUM(n), 0) FROM {table}_counted" if counted else f"COUNT(*) FROM {table}"
        order = "id" if table == "claims" else "mentions DESC, " * most_mentioned + "key, id"
        window = [min(each, 1 << 62) for each in (-1 if limit is None else limit, offset)]

        def ask(db: sqlite3.Connection) -> Slice:
            found = db.execute(
                f"SELECT id FROM {table} {where} ORDER BY {order} LIMIT ? OFFSET ?", values + window
            )
            page = [record for (record,) in found]
            return Slice(page, db.execute(f"SELECT {total} {where}", values).fetchone()[0])

        return self.read(ask)

    def _fill(self, db: sqlite3.Connection, snapshot: Snapshot) -> None:
        def plain(column: str, value: str | None) -> object:
            if value is None or column in ("key", "kind", "language", "mentions"):
                return value
            if column in ("named", "shown", "chained"):
                return value == "true"
            return value.removeprefix(snapshot.iris.records).removeprefix(PREFIXES["rg"])

        direct = resting_on(snapshot, Passage, RecordCitation)
        for table, columns in _COLUMNS.items():
            found = snapshot.select(f"listed_{table}")
            for row in found if table == "claims" else ():
                row["chained"] = "false" if snapshot.iris.id(row["id"]) in direct else "true"
            _put(db, table, ([plain(each, row.get(each)) for each in columns] for row in found))

    def _wrong(self, db: sqlite3.Connection) -> Iterator[Id]:
        with closing(self._scratch()) as fresh:
            self._fill(fresh, self._store.read())
            for table in _COLUMNS:
                held, due = (set(each.execute(f"SELECT * FROM {table}")) for each in (db, fresh))
                yield from (row[0] for row in held ^ due)

    def _follow(self, db: sqlite3.Connection, derived: Derivation) -> None:
        sources, entities = derived.changed(SourceState), derived.changed(EntityState)
        claims = derived.changed(ClaimState)
        for table, changed in zip(_COLUMNS, ([*sources], [*entities], [*claims]), strict=True):
            db.executemany(f"DELETE FROM {table} WHERE id = ?", zip(changed))
        records = derived.snapshot.many(Claim, claims)
        chained = {
            k: not isinstance(c.grounding, Passage | RecordCitation) for k, c in records.items()
        }
        _put(
            db,
            "sources",
            ([s.id, s.key, s.collection, s.language] for _, s in sources.values() if s),
        )
        _put(
            db,
            "entities",
            (
                [
                    e.id,
                    e.sort_key,
                    e.type,
                    e.curation,
                    e.named,
                    e.curation not in _HIDDEN,
                    e.mentions,
                ]
                for _, e in entities.values()
                if e and e.mentions
            ),
        )
        _put(
            db,
            "claims",
            (
                [c.id, records[c.id].kind, c.status, c.curation, c.corroboration, chained[c.id]]
                for _, c in claims.values()
                if c
            ),
        )


def _put(db: sqlite3.Connection, table: Table, rows: Iterable[list[object]]) -> None:
    db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(_COLUMNS[table]))})", rows)
