"""An open project's parts, shared by everyone who acts in it."""

import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from regesta.errors import BusyError, UnavailableError
from regesta.lexicon import Lexicons
from regesta.lexicon.consistency import require_consistent
from regesta.model.vocabulary import load_vocabulary
from regesta.project.backends import open_backend
from regesta.project.credentials import Credentials
from regesta.project.folder import Folder
from regesta.store.listings import Listings
from regesta.store.moving import recover
from regesta.store.search import SearchIndex
from regesta.store.shacl import load_shapes
from regesta.store.store import Store
from regesta.store.terms import Iris

T = TypeVar("T")

DEFAULT_OWNER = "owner"


class Workspace:
    """Holds the project's lock from its making until `close`."""

    def __init__(self, folder: Folder, *, owner: str = DEFAULT_OWNER, new: bool = False) -> None:
        self.folder = folder
        self.settings = folder.read_settings()
        self.on_rebuild: list[Callable[[], None]] = []
        """What the open indexes and caches do to start afresh."""
        self._services: dict[object, Any] = {}
        self._services_lock = threading.RLock()
        with ExitStack() as stack:
            stack.callback(_lock(folder).release)
            self.lexicons = Lexicons(folder.root)
            self.vocabulary = load_vocabulary(folder.root)
            for lexicon in self.lexicons.validate_own():
                require_consistent(lexicon, self.vocabulary)
            shapes = load_shapes(folder.root)
            self.credentials = Credentials(folder.private)
            self.credentials.ensure_owner(owner)
            backend = open_backend(folder, self.settings, new=new)
            iris = Iris(self.settings.base_iri)
            self.store = Store(backend, iris, self.vocabulary, self.lexicons, shapes)
            stack.callback(self.store.close)
            recover(self.store, folder.store)
            # Not made on demand like a service, since they must hear of every action.
            self.search = SearchIndex(folder.derived / "search.sqlite", self.store, self.lexicons)
            self.listings = Listings(folder.derived / "listings.sqlite", self.store)
            for index in (self.search, self.listings):
                self.on_rebuild.append(index.discard)
                stack.callback(index.close)
            self._closing = stack.pop_all()

    def service(self, make: Callable[["Workspace"], T]) -> T:
        """The one instance of a long-lived part, such as an index. It is made when first asked
        for, and its `close`, if it has one, is called before the store closes."""
        with self._services_lock:
            if make not in self._services:
                self._services[make] = service = make(self)
                if close := getattr(service, "close", None):
                    self._closing.callback(close)
            made: T = self._services[make]
            return made

    def declare(self, languages: Iterable[str]) -> None:
        """Add to the project's languages those that it does not have yet."""
        with self.store.lock:
            declared = tuple(dict.fromkeys([*self.settings.languages, *languages]))
            if declared != self.settings.languages:
                self.settings = self.settings.model_copy(update={"languages": declared})
                self.folder.set("languages", list(declared))

    def configure(self, key: str, value: object) -> None:
        """Change one setting, in the file first."""
        with self.store.lock:
            settings = self.settings.model_validate(dict(self.settings) | {key: value})
            self.folder.set(key, value)
            self.settings = settings

    def close(self) -> None:
        self._closing.close()


def _lock(folder: Folder) -> FileLock:
    try:
        folder.private.mkdir(mode=0o700, exist_ok=True)
        lock = FileLock(folder.private / "lock", thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        raise BusyError(f"Another process has the project in {folder.root} open.") from None
    except OSError as error:
        raise UnavailableError(f"The project in {folder.root} cannot be opened: {error}") from error
    return lock
