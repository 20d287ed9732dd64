"""The one write path: validate, derive, and apply as a whole."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from regesta.interpreter import collector_paused, giving_way
from regesta.lexicon import Lexicons
from regesta.model.base import Id
from regesta.model.provenance import Author
from regesta.model.vocabulary import Vocabulary
from regesta.store.backend import Backend, Change
from regesta.store.derive import Derivation, derive, rederive
from regesta.store.gate import Gate
from regesta.store.shacl import Shapes
from regesta.store.snapshot import Snapshot
from regesta.store.terms import Iris
from regesta.store.transaction import Transaction

Listener = Callable[[Id, Derivation], None]
"""Told of each action once it is on disk, with what it changed. It must be quick."""

_log = logging.getLogger(__name__)


class Store:
    """A project's graphs. Many threads may read while one writes."""

    def __init__(
        self,
        backend: Backend,
        iris: Iris,
        vocabulary: Vocabulary,
        lexicons: Lexicons,
        shapes: Shapes,
    ) -> None:
        self.backend, self.iris = backend, iris
        self.gate = Gate(shapes, vocabulary)
        self.listeners: list[Listener] = []
        self._vocabulary, self._lexicons = vocabulary, lexicons
        # Oxigraph does not serialise updates, so one lock spans validating and writing.
        self.lock = threading.RLock()

    def read(self) -> Snapshot:
        return Snapshot(self.backend, self.iris)

    @contextmanager
    def write(self, author: Author, name: str, *, dry_run: bool = False) -> Iterator[Transaction]:
        """One action, stored when the block ends. An error or an empty block stores nothing.

        A dry run is validated like any other, and then dropped.
        """
        with self.lock, collector_paused(), giving_way():
            transaction = Transaction(self.backend, self.iris, author, name)
            yield transaction
            if transaction.is_empty:
                return
            transaction.seal()
            quads = self.gate.admit(list(transaction.added.values()), transaction)
            if dry_run:
                return
            derived = derive(transaction, self._vocabulary, self._lexicons, quads)
            self.backend.apply(derived.change)
            transaction.is_stored = True
            self._announce(transaction.id, derived)

    def consequences(self, transaction: Transaction) -> Derivation:
        """What the transaction, as it stands, would change in the derived graphs."""
        return derive(transaction, self._vocabulary, self._lexicons)

    def drift(self) -> Change:
        """How the derived graphs differ from what the records give. Empty in a sound store."""
        with self.lock, collector_paused():
            return rederive(self.read(), self._vocabulary, self._lexicons)

    def rebuild(self) -> Change:
        """Derive everything anew from the records, and say what that changed."""
        with self.lock:
            change = self.drift()
            if change.add or change.remove:
                self.backend.apply(change)
            return change

    def close(self) -> None:
        """Close the back end, once the write in hand is done."""
        with self.lock:
            self.backend.close()

    def _announce(self, action: Id, derived: Derivation) -> None:
        for listener in self.listeners:
            try:
                listener(action, derived)
            except Exception:
                # The action is stored, and must be acknowledged whatever a cache makes of it.
                _log.exception("A listener failed after the action %s", action)
