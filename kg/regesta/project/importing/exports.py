"""Takes in our own full export, which needs none of the readers."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from regesta.errors import InvalidError, LimitError
from regesta.intake.report import Report
from regesta.progress import Progress
from regesta.project.adopting import Adoption, unpacked
from regesta.project.importing.changes import Changes
from regesta.project.subject import receipt
from regesta.project.workspace import Workspace
from regesta.store.transaction import Transaction


def add_export(
    paths: Sequence[Path],
    workspace: Workspace,
    write: Callable[[], AbstractContextManager[Transaction]],
    progress: Progress,
) -> dict[str, Any]:
    """The fields of the import's receipt."""
    if len(paths) > 1:
        raise InvalidError("A Regesta export must be added by itself, with no other file.")
    path, most = Path(paths[0]), workspace.settings.limits.file_mb
    if path.stat().st_size > most * 10**6:
        raise LimitError(f"{path.name} is larger than the limit `file_mb`, {most:g} MB.")
    with unpacked(path, workspace, progress) as theirs, write() as tx:
        adoption = Adoption(theirs, tx, workspace)
        adoption.run(progress)
        taken = +adoption.taken
        done = ", ".join(f"{n:,} {what.removesuffix('s' * (n == 1))}" for what, n in taken.items())
        tx.summary = f"Import of {path.name}: {done or 'nothing new'}"
        progress("Checking and saving", 0, None)
    if tx.is_stored:
        workspace.declare(theirs.settings.languages)
    changes = Changes(
        added=taken["sources"], claims=taken["claims"], unchanged=adoption.known_sources
    )
    report = Report(taken=dict(taken), left_out=dict(adoption.left_out))
    return {**dict(receipt(tx)), **asdict(changes), "report": report}
