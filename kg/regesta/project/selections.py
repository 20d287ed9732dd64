"""Read-only copies of a project: the public one, or the curated or verified claims alone.

A copy is a project in its own right, under `derived/`, so that every reader works on it unchanged
and none can reach what was left out. It is made when first wanted after a write.
"""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from regesta.errors import UnavailableError
from regesta.model.access import Selection
from regesta.model.accounts import Account, AccountKind, AccountRole
from regesta.model.claims import Claim
from regesta.project.folder import Folder
from regesta.project.workspace import Workspace
from regesta.publish.selection.holding import Holding, holding
from regesta.publish.selection.living import Lives
from regesta.publish.selection.only import only_cuts
from regesta.publish.selection.public import public_cuts
from regesta.store import excision, terms
from regesta.store.excision import Cuts
from regesta.store.snapshot import Snapshot
from regesta.store.sparql.checkpoints import freeze

if TYPE_CHECKING:
    from regesta.project.project import Project

ANONYMOUS = Account(name="anonymous", kind=AccountKind.AGENT, role=AccountRole.READER)
_SIFT_FROM = 1000
"""Claims left out, from which it may be quicker to start again with those that stay."""


@contextmanager
def selected(workspace: Workspace, selection: Selection) -> Iterator["Project"]:
    """The selection, as of every write acknowledged so far, and unchanged while the block lasts."""
    from regesta.project.project import Project

    if selection.public and selection.only:
        with (
            selected(workspace, Selection(public=True)) as public,
            selected(public.workspace, Selection(only=selection.only)) as both,
        ):
            yield both
    else:
        with workspace.service(Copies).borrowed(selection) as copy:
            yield Project(copy, ANONYMOUS)


def held_back(workspace: Workspace) -> Holding:
    snapshot = workspace.store.read()
    lives = Lives(snapshot, workspace.vocabulary, workspace.settings.living_years, _today())
    return holding(snapshot, lives, workspace.lexicons)


def kept_files(snapshot: Snapshot, *, originals: bool = True) -> set[str]:
    """The checksums of the page images, and of the original files, that the records name."""
    predicates = ["rg:image", *["rg:sha256"] * originals]
    rows = (snapshot.select("kept_files", predicate=terms.name(each)) for each in predicates)
    return {row["sha256"] for found in rows for row in found}


@dataclass
class _Copy:
    workspace: Workspace
    folder: Path
    stamp: tuple[int, date]
    """The changes that it has seen, and the day by which it reckoned who may be living."""
    users: int = 1
    """Being the latest counts as one."""


class Copies:
    """Keeps the latest copy of each selection, and deletes an older one after its last reader."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folder = workspace.folder.derived / "selections"
        self._latest: dict[Selection, _Copy] = {}
        self._making: dict[Selection, threading.Lock] = {}
        self._lock = threading.Lock()
        self._numbers, self._changes = count(), 0
        shutil.rmtree(self._folder, ignore_errors=True)
        # Listeners hear of an action before it is acknowledged.
        workspace.store.listeners.append(lambda *_: self._note_change())
        workspace.on_rebuild.append(self._note_change)

    @contextmanager
    def borrowed(self, selection: Selection) -> Iterator[Workspace]:
        wanted = self._changes, _today()
        with self._making.setdefault(selection, threading.Lock()):
            copy = self._latest.get(selection)
            if copy is None or copy.stamp < wanted or not copy.folder.is_dir():
                if outdated := self._latest.pop(selection, None):
                    self._give_back(outdated)
                self._latest[selection] = copy = self._make(selection)
            with self._lock:
                copy.users += 1
        try:
            yield copy.workspace
        finally:
            self._give_back(copy)

    def close(self) -> None:
        while self._latest:
            self._give_back(self._latest.popitem()[1])

    def _note_change(self) -> None:
        with self._lock:
            self._changes += 1

    def _give_back(self, copy: _Copy) -> None:
        with self._lock:
            copy.users -= 1
            unused = copy.users == 0
        if unused:
            copy.workspace.close()
            shutil.rmtree(copy.folder, ignore_errors=True)

    def _make(self, selection: Selection) -> _Copy:
        home, original = self._folder / str(next(self._numbers)), self._workspace
        try:
            with original.store.lock:
                stamp = self._changes, _today()
                full = furnished(home / "full", original)
                freeze(original.store, full.store / "data")
            return _Copy(_narrowed(Workspace(full), selection, original), home, stamp)
        except BaseException as error:
            shutil.rmtree(home, ignore_errors=True)
            if isinstance(error, OSError):
                raise UnavailableError(f"The selection cannot be made: {error}") from error
            raise


def _narrowed(copy: Workspace, selection: Selection, original: Workspace) -> Workspace:
    """The full copy without what the selection leaves out, or a new one in its place."""
    try:
        cuts, holds_back = Cuts(), False
        if selection.public:
            held = held_back(copy)
            cuts, holds_back = public_cuts(copy.store.read(), held), bool(held.held)
        elif selection.only:
            cuts = only_cuts(copy.store.read(), selection.only)
        going = sum(record[0] == Claim.prefix for record in cuts.omitted)
        if going >= _SIFT_FROM and 3 * going > len(copy.store.read().all_ids(Claim)):
            with closing(copy) as full:
                folder = furnished(full.folder.root.with_name("sifted"), full)
                copy = Workspace(folder, new=True)
                excision.sift(full.store, copy.store, cuts, copy.vocabulary)
            shutil.rmtree(full.folder.root, ignore_errors=True)
        else:
            excision.cut(copy.store, cuts, copy.vocabulary, copy.lexicons)
        if selection.public:
            excision.drop(copy.store, "rg:folderDigest")  # it tells of the owner's own disk
        # Nobody has looked inside an original file for names, so none goes out while any is hidden.
        files = kept_files(copy.store.read(), originals=not holds_back)
        _link(original.folder.originals, copy.folder.originals, files)
    except BaseException:
        copy.close()
        raise
    return copy


def furnished(root: Path, original: Workspace) -> Folder:
    """A project's folder with the settings and the extensions of the original."""
    folder = Folder(root)
    root.mkdir(parents=True)
    folder.write_settings(original.settings.local().model_copy(update={"endpoints": {}}))
    for own in ("lexicons", "ontology", "shapes"):
        if (original.folder.root / own).is_dir():
            shutil.copytree(original.folder.root / own, root / own)
    return folder


def _link(origin: Path, target: Path, files: set[str]) -> None:
    target.mkdir()
    for file in files.intersection(each.name for each in origin.glob("*")):
        try:
            os.link(origin / file, target / file)
        except OSError:
            shutil.copyfile(origin / file, target / file)


def _today() -> date:
    return datetime.now(UTC).date()
