"""The store in the project's own folder: Oxigraph, made durable by a journal."""

import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import pyoxigraph as ox

from regesta.errors import UnavailableError
from regesta.store.backend import Change, UnreadableStoreError, plain_rows
from regesta.store.journal import Journal, removals
from regesta.store.terms import Quad, Term, from_store, graph_blocks

_BULK = 10_000  # quads from which the bulk loader is the faster way in
_COMPACT = 500_000  # quads after which reads are worth a compaction
_LOAD_BYTES = 64_000_000
_JOURNAL_ENTRIES = 256


class EmbeddedBackend:
    """Implements `Backend`. The caller makes sure that one process opens it at a time."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._data = data = folder / "data"
        self._before: ox.Store | None = None
        self._before_folder = folder / "before"
        shutil.rmtree(self._before_folder, ignore_errors=True)
        for orphan in data.glob("bulk-*.sst"):  # left by a bulk load that was killed
            orphan.unlink()
        try:
            self._store: ox.Store | None = ox.Store(data)
            self._journal = Journal(folder / "journal")
            self._behind = True
            self._catch_up()
        except (OSError, RuntimeError, SyntaxError) as error:
            message = f"The store in {folder} cannot be opened: {error}"
            raise UnreadableStoreError(message) from error

    @property
    def oxigraph(self) -> ox.Store:
        """The store itself, for queries that users write."""
        if self._store is None:
            raise UnavailableError("The project has been closed.")
        return self._store

    @property
    def _readable(self) -> ox.Store:
        """While a change loads in pieces, the store as it was, so that nobody sees part of it."""
        before = self._before
        return self.oxigraph if before is None else before

    def about(self, graph: Term, subjects: Iterable[str]) -> list[ox.Quad]:
        match, within = self._readable.quads_for_pattern, _node(graph)
        return [q for s in subjects for q in match(ox.NamedNode(s), None, None, within)]

    def referring(
        self, graph: Term, predicate: Term | None, objects: Collection[Term]
    ) -> list[ox.Quad]:
        match, within = self._readable.quads_for_pattern, _node(graph)
        by = _node(predicate) if predicate else None
        return [q for value in _values(objects) for q in match(None, by, value, within)]

    def select(self, query: str) -> list[dict[str, str]]:
        solutions = self._readable.query(query)
        assert isinstance(solutions, ox.QuerySolutions)
        return plain_rows(solutions)

    def quads(self, graph: Term | None = None) -> Iterator[ox.Quad]:
        return self._readable.quads_for_pattern(None, None, None, _node(graph) if graph else None)

    def apply(self, change: Change) -> None:
        if self._behind:
            # This change was made against a store that lacks part of the one before it.
            raise UnavailableError("An earlier write is unfinished. Open the project again.")
        try:
            if len(self._journal) >= _JOURNAL_ENTRIES:
                self._checkpoint()
            entry = self._journal.append(change)
        except OSError as error:
            raise UnavailableError(f"Nothing was saved: {error}") from error
        if len(change.add) + len(change.remove) < _BULK:
            self._apply_at_once(change)
        else:
            self._apply_in_bulk(change, entry)

    def flush(self) -> None:
        """Put everything on disk, so that nothing is left in the journal to be replayed."""
        self._catch_up()
        self._checkpoint()

    def close(self) -> None:
        if self._store is not None:
            try:
                if self._journal and not self._behind:
                    self._checkpoint()
            except OSError:
                pass  # the journal still holds every change, and the next opening replays it
            finally:
                self._store = self._before = None
                shutil.rmtree(self._before_folder, ignore_errors=True)

    def _apply_at_once(self, change: Change) -> None:
        try:
            gone, come = graph_blocks(change.remove), graph_blocks(change.add)
            self.oxigraph.update(f"DELETE DATA {{ {gone} }}; INSERT DATA {{ {come} }}")
        except (OSError, RuntimeError, SyntaxError) as error:
            self._journal.retract()
            raise UnavailableError(f"Nothing was saved: {error}") from error

    def _apply_in_bulk(self, change: Change, entry: Path) -> None:
        # Additions go first, so that a reader never meets a node that has lost a value.
        self._behind = True
        try:
            entry_size = entry.stat().st_size
            if entry_size > _LOAD_BYTES:
                self._freeze_for_readers()
            self._load(entry)
            self._remove(change.remove)
            self._checkpoint()
            if len(change.add) >= _COMPACT and self._is_much_of_the_store(entry_size):
                self.oxigraph.optimize()
            self._behind, self._before = False, None
        except (OSError, RuntimeError) as error:
            raise UnavailableError(
                f"The store could not finish writing: {error}. The change is safe in the "
                "journal, and will be completed when the project is next opened."
            ) from error

    def _is_much_of_the_store(self, size: int) -> bool:
        """A compaction rewrites everything, so a run of imports must not each have one."""
        stored = 0
        for file in self._data.glob("*.sst"):
            with suppress(FileNotFoundError):  # the store replaces its files as it pleases
                stored += file.stat().st_size
        return 3 * size >= stored

    def _freeze_for_readers(self) -> None:
        # The last one is deleted only now, since a reader may have been in it when it ended.
        shutil.rmtree(self._before_folder, ignore_errors=True)
        self.oxigraph.backup(self._before_folder)
        self._before = ox.Store.read_only(str(self._before_folder))

    def _catch_up(self) -> None:
        for entry in self._journal:
            self._load(entry)
            if removals(entry).exists():
                gone = ox.parse(path=removals(entry), format=ox.RdfFormat.N_QUADS, lenient=True)
                self._remove([from_store(quad) for quad in gone])
        if self._journal:
            self._checkpoint()
        self._behind = False

    def _load(self, entry: Path) -> None:
        """In pieces, as the loader holds all that it is given in memory, several times over."""
        with entry.open("rb") as file:
            while piece := file.read(_LOAD_BYTES) + file.readline():
                self.oxigraph.bulk_load(piece, format=ox.RdfFormat.N_QUADS, lenient=True)

    def _remove(self, quads: list[Quad]) -> None:
        for start in range(0, len(quads), _BULK):
            gone = graph_blocks(quads[start : start + _BULK])
            self.oxigraph.update(f"DELETE DATA {{ {gone} }}")

    def _checkpoint(self) -> None:
        self.oxigraph.flush()
        self._journal.clear()


@lru_cache(maxsize=512)
def _node(term: Term) -> ox.NamedNode:
    return ox.NamedNode(term[1:-1])


def _values(terms: Collection[Term]) -> list[ox.NamedNode | ox.BlankNode | ox.Literal | ox.Triple]:
    lines = "".join([f"<x:> <x:> {term} .\n" for term in terms])
    return [quad.object for quad in ox.parse(lines, format=ox.RdfFormat.N_TRIPLES, lenient=True)]
