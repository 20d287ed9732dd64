"""The base of each subject's actions, such as `project.claims`.

A public method of a subject takes and returns values that pydantic can turn into JSON, apart from
a parameter named `progress`. That is what lets a command run it inside a running server.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from regesta.errors import ForbiddenError, InvalidError
from regesta.model.accounts import Account, AccountKind, AccountRole
from regesta.model.base import Id
from regesta.model.provenance import Author
from regesta.model.views import Listing, Receipt
from regesta.project.workspace import Workspace
from regesta.store.listings import Table
from regesta.store.snapshot import Snapshot
from regesta.store.transaction import Transaction

K = TypeVar("K")
T = TypeVar("T")


class Subject:
    """Acts in one workspace as one account. Permissions are checked here, for every way in."""

    def __init__(self, workspace: Workspace, account: Account) -> None:
        self._workspace = workspace
        self._account = account

    def _read(self) -> Snapshot:
        return self._workspace.store.read()

    def _require(self, role: AccountRole) -> None:
        if not self._account.role.includes(role):
            raise ForbiddenError(
                f"This needs the role {role}, and {self._account.name} is a {self._account.role}."
            )

    def _require_person(self) -> None:
        if self._account.kind is not AccountKind.PERSON:
            raise ForbiddenError(
                f"Only a person can decide this, and {self._account.name} is an agent."
            )

    def _listed(
        self,
        table: Table,
        load: Callable[[Sequence[Id]], Sequence[T]],
        offset: int,
        limit: int | None,
        among: Collection[Id] | None = None,
        **equal: Any,
    ) -> Listing[T]:
        """One page of a list that may be as long as the project."""
        _check_window(offset, limit)
        page = self._workspace.listings.page(table, offset, limit, among=among, **equal)
        return Listing(items=tuple(load(page.ids)), total=page.total, offset=offset, limit=limit)

    @contextmanager
    def _write(
        self, name: str, *, machine: Author | None = None, dry_run: bool = False
    ) -> Iterator[Transaction]:
        """A contributor's action. With `machine`, it is that machine's, whoever started it."""
        self._require(AccountRole.CONTRIBUTOR)
        author = machine or self._account.author
        with self._workspace.store.write(author, name, dry_run=dry_run) as transaction:
            transaction.started_by = self._account.author if machine else None
            yield transaction

    @contextmanager
    def _decide(self, name: str) -> Iterator[Transaction]:
        """An action that only a person with a curator's role may take."""
        self._require_person()
        self._require(AccountRole.CURATOR)
        with self._write(name) as transaction:
            yield transaction


def receipt(transaction: Transaction) -> Receipt:
    """What to tell the caller, once the action's block has ended."""
    stored = transaction.id if transaction.is_stored else None
    return Receipt(action=stored, summary=transaction.summary)


def listing(
    ids: Sequence[K], load: Callable[[Sequence[K]], Sequence[T]], offset: int, limit: int | None
) -> Listing[T]:
    """One page of the ids, of which only that page is loaded."""
    _check_window(offset, limit)
    page = ids[offset : None if limit is None else offset + limit]
    return Listing(items=tuple(load(page)), total=len(ids), offset=offset, limit=limit)


def _check_window(offset: int, limit: int | None) -> None:
    if offset < 0 or (limit is not None and limit < 0):
        raise InvalidError("An offset or a limit cannot be negative.")
