"""Moving a whole project: to another base IRI, or in from an export."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from regesta.errors import ConflictError, ForbiddenError, InvalidError
from regesta.model.accounts import AccountRole
from regesta.model.settings import BaseIri
from regesta.model.views import Receipt
from regesta.progress import Progress, silent
from regesta.project.folder import private_base_iri
from regesta.project.graph import Graphs, start_afresh
from regesta.project.subject import Subject, receipt
from regesta.project.workspace import Workspace
from regesta.store import moving, terms
from regesta.store.terms import Iris

_PRIVATE_HOST = private_base_iri().split("/")[2]


class Restored(Receipt):
    base_iri: str
    sources: int
    entities: int
    claims: int
    actions: int
    selection: tuple[str, ...]
    """How the export had been narrowed, if at all."""
    missing_files: int
    """Original files and page images that the records name. No export holds them."""


class Transfer(Subject):
    def rebase(self, base_iri: str, *, progress: Progress = silent) -> Receipt:
        """Move every IRI of the project to another base. Ids stay as they are."""
        self._require_person()
        self._require(AccountRole.ADMIN)
        workspace, store = self._workspace, self._workspace.store
        _require_own_store(workspace)
        new = Iris(_checked(base_iri if base_iri.endswith("/") else f"{base_iri}/"))
        with store.lock:
            old = store.iris
            if new.base == old.base:
                return Receipt(action=None, summary=f"The base IRI is {new.base} already")
            try:
                surplus = {old.base: new.base, new.base: old.base}
                with moving.provisional(store, workspace.folder.store, surplus):
                    progress("Copying the graphs", 0, None)
                    moving.load(store, store.backend.quads(), old, new)
                    _set_base(workspace, new)
                    progress("Removing the old graphs", 0, None)
                    moving.discard(store, old)
            finally:
                moving.recover(store, workspace.folder.store)
                start_afresh(workspace)
            with self._write("project.rebase") as tx:
                tx.summary, tx.audit_only = f"Moved from {old.base} to {new.base}", True
        return receipt(tx)

    def restore(self, path: Path, *, progress: Progress = silent) -> Restored:
        """Fill an empty project from a full export, with its actors, trust and history.

        The project takes the export's base IRI, unless it was given one of its own.
        """
        from regesta.project.selections import kept_files

        workspace = self._workspace
        if self._account != workspace.credentials.owner:
            raise ForbiddenError("Only the owner can restore: it vouches for every author named.")
        selection = restore_into(workspace, Path(path), progress)
        counts = Graphs(workspace, self._account).overview()
        named = kept_files(self._read())
        return Restored(
            action=None,
            summary=f"Restored {Path(path).name}",
            base_iri=counts.base_iri,
            sources=counts.sources,
            entities=counts.entities,
            claims=counts.claims,
            actions=counts.actions,
            selection=selection,
            missing_files=len(named - {f.name for f in workspace.folder.originals.glob("*")}),
        )


def restore_into(workspace: Workspace, path: Path, progress: Progress) -> tuple[str, ...]:
    """All of an export or none of it. Gives the selection that the export says it holds."""
    from regesta.project.languages import require_known
    from regesta.store import dump
    from regesta.store.inspection import refuse_unless_sound

    _require_own_store(workspace)
    store = workspace.store
    with store.lock:
        if store.read().revision():
            raise ConflictError(
                "Only an empty project can be restored into, and this one has a history. "
                "Make a new one with `regesta init`, or add the file without --restore."
            )
        progress("Reading the export", 0, None)
        head = dump.read_head(path)
        require_known(head.languages, workspace.folder.root)
        own, theirs = store.iris, Iris(_checked(head.base))
        new = theirs if own.base.split("/")[2] == _PRIVATE_HOST else own
        derived = {theirs.graphs[graph] for graph in terms.DERIVED}
        recorded = (q for q in dump.read_quads(path, head) if str(q.graph_name) not in derived)
        try:
            surplus = dict.fromkeys([own.base, new.base], new.base)
            with moving.provisional(store, workspace.folder.store, surplus):
                progress("Loading the records", 0, None)
                moving.load(store, recorded, theirs, new)
                store.iris = new
                progress("Checking the records", 0, None)
                refuse_unless_sound(store, workspace.vocabulary, path.name)
                progress("Deriving entities and facts", 0, None)
                store.rebuild()
                _set_base(workspace, new)
        finally:
            store.iris = Iris(workspace.settings.base_iri)
            moving.recover(store, workspace.folder.store)
            start_afresh(workspace)
        # Theirs first: the first language is the one in which the project's indexes are headed.
        languages = list(dict.fromkeys([*head.languages, *workspace.settings.languages]))
        workspace.configure("languages", languages)
        if head.title and not workspace.settings.title:
            workspace.configure("title", head.title)
    return head.selection


def _require_own_store(workspace: Workspace) -> None:
    if workspace.settings.store:
        raise ConflictError(
            "This cannot be done safely on a server. Take `store` out of regesta.toml, do it on "
            "the project's own folder, and then name an empty repository as `store`."
        )


def _set_base(workspace: Workspace, iris: Iris) -> None:
    workspace.configure("base_iri", iris.base)
    workspace.store.iris = iris


def _checked(base: str) -> str:
    try:
        terms.iri(TypeAdapter(BaseIri).validate_python(base))
    except (ValidationError, ValueError):
        raise InvalidError(
            f"{base!r} cannot be a base IRI. Give a web address with no ? or #, such as "
            "https://example.org/archive/."
        ) from None
    return base
