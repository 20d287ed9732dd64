"""Frozen copies of the store for other processes to read. They are hard links, so cost little."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from regesta.errors import UnavailableError
from regesta.store.embedded import EmbeddedBackend
from regesta.store.store import Store


@dataclass
class _Checkpoint:
    path: Path
    base: str
    users: int = 1
    """Being the latest counts as one."""


def freeze(store: Store, target: Path) -> None:
    """Copy the store, between two actions, to a folder that does not exist yet."""
    with store.lock:
        assert isinstance(store.backend, EmbeddedBackend)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            store.backend.oxigraph.backup(target)
        except (OSError, RuntimeError) as error:
            raise UnavailableError(f"The store cannot be copied to {target}: {error}") from error


class Checkpoints:
    """Makes a checkpoint when one is wanted after a write, and deletes it after its last reader."""

    def __init__(self, store: Store, folder: Path) -> None:
        self._store, self._folder = store, folder
        self._latest: _Checkpoint | None = None
        self._numbers = count()
        # Whoever needs both locks takes the store's first.
        self._lock = threading.RLock()
        shutil.rmtree(folder, ignore_errors=True)
        store.listeners.append(lambda *_: self.expire())

    @contextmanager
    def current(self) -> Iterator[tuple[Path, str]]:
        """The folder of one that holds every acknowledged write, and its base IRI."""
        checkpoint = self._borrow()
        if checkpoint is None:
            with self._store.lock:
                checkpoint = self._borrow() or self._make()
        try:
            yield checkpoint.path, checkpoint.base
        finally:
            self._give_back(checkpoint)

    def expire(self) -> None:
        with self._lock:
            latest, self._latest = self._latest, None
        if latest:
            self._give_back(latest)

    def _borrow(self) -> _Checkpoint | None:
        with self._lock:
            if self._latest and not self._latest.path.is_dir():
                self.expire()  # `derived/` may be deleted at any time
            if self._latest:
                self._latest.users += 1
            return self._latest

    def _make(self) -> _Checkpoint:
        path = self._folder / str(next(self._numbers))
        freeze(self._store, path)
        with self._lock:
            self._latest = made = _Checkpoint(path, self._store.iris.base, users=2)
        return made

    def _give_back(self, checkpoint: _Checkpoint) -> None:
        with self._lock:
            checkpoint.users -= 1
            unused = checkpoint.users == 0
        if unused:
            shutil.rmtree(checkpoint.path, ignore_errors=True)
