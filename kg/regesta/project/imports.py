"""Taking in files."""

from collections.abc import Sequence
from pathlib import Path

from regesta.errors import ConflictError
from regesta.intake.gather import gather
from regesta.intake.options import Options
from regesta.model.accounts import AccountRole
from regesta.model.base import Origin
from regesta.model.provenance import Author
from regesta.model.sources import Source
from regesta.model.views import Receipt
from regesta.progress import Progress, silent
from regesta.project import originals
from regesta.project.languages import require_known
from regesta.project.recording.claims import ClaimRecorder
from regesta.project.recording.scene import Scene
from regesta.project.recording.sources import record_source
from regesta.project.subject import Subject, receipt

IMPORTER = Author.software("regesta importer", Origin.EXTERNAL_IMPORT)


class ImportReceipt(Receipt):
    added: int
    unchanged: int
    claims: int


class Imports(Subject):
    def add(
        self,
        paths: Sequence[Path],
        options: Options | None = None,
        *,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> ImportReceipt:
        """Take in files and folders, as one action. What is there already adds nothing."""
        self._require(AccountRole.CONTRIBUTOR)
        workspace, options = self._workspace, options or Options()
        require_known(filter(None, [options.language]), workspace.folder.root)
        intake = gather(
            paths,
            options,
            lexicons=workspace.lexicons,
            vocabulary=workspace.vocabulary,
            limits=workspace.settings.limits,
            languages=workspace.settings.languages,
            progress=progress,
        )
        added = claims = 0
        with self._write("import", machine=IMPORTER, dry_run=dry_run) as tx:
            recorder = ClaimRecorder(tx, workspace)
            for draft in intake.sources:
                if known := tx.find(Source, "key", [draft.key]):
                    text = Scene.of(tx, known[0].id).text
                    if draft.transcript and (not text or text.content != draft.transcript.content):
                        raise ConflictError(f"{draft.key} has changed since it was added.")
                    continue
                claims += len(recorder.findings(record_source(tx, draft), draft))
                added += 1
                if not dry_run:
                    originals.keep(workspace.folder, filter(None, [draft.original, *draft.images]))
            tx.summary = f"Added {added} sources and {claims} claims"
        if tx.is_stored:
            workspace.declare(filter(None, (draft.details.language for draft in intake.sources)))
        unchanged = len(intake.sources) - added
        return ImportReceipt(**dict(receipt(tx)), added=added, unchanged=unchanged, claims=claims)
