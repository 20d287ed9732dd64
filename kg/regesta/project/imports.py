"""Taking in files."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

from regesta.intake.options import Options
from regesta.intake.report import Report
from regesta.model.accounts import AccountRole
from regesta.model.base import Id
from regesta.model.sources import Original, Source
from regesta.model.views import Receipt
from regesta.progress import Progress, silent
from regesta.project import originals
from regesta.project.importing.changes import IMPORTER, Changes
from regesta.project.languages import require_known
from regesta.project.subject import Subject, receipt
from regesta.store.dump import is_dump


class ImportReceipt(Receipt):
    dry_run: bool
    added: int
    corrected: int
    unchanged: int
    """Sources that are new, that changed, and that were there already."""
    claims: int
    """New claims."""
    superseded: int
    """Claims that the file now gives differently."""
    withdrawn: int
    """Claims that it no longer gives."""
    held: int
    """Changes to claims that a person had ruled on. They wait as proposals."""
    moved: int
    """Claims whose quote or row was found in its new place."""
    unanchored: int
    """Claims that it no longer gives, kept and flagged because somebody has built on them."""
    notes: tuple[str, ...]
    report: Report


class Imports(Subject):
    def add(
        self,
        paths: Sequence[Path],
        options: Options | None = None,
        *,
        dry_run: bool = False,
        uploaded: bool = False,
        progress: Progress = silent,
    ) -> ImportReceipt:
        """Take in files and folders, as one action. Of a known file, only what changed is stored.

        `uploaded` says that the files' folder is a passing one, and tells nothing of what they are.
        """
        from regesta.intake.gather import gather
        from regesta.project.importing.importer import Importer
        from regesta.project.importing.recognition import recognise

        self._require(AccountRole.CONTRIBUTOR)
        workspace, options = self._workspace, options or Options()
        if any(is_dump(Path(path)) for path in paths):
            from regesta.project.importing.exports import add_export

            write = partial(self._write, "import", machine=IMPORTER, dry_run=dry_run)
            return ImportReceipt(**add_export(paths, workspace, write, progress), dry_run=dry_run)
        folder = workspace.folder
        require_known(filter(None, [options.language]), folder.root)
        intake = gather(
            [Path(path) for path in paths],
            options,
            lexicons=workspace.lexicons,
            vocabulary=workspace.vocabulary,
            limits=workspace.settings.limits,
            languages=workspace.settings.languages,
            progress=progress,
            exclude=[
                folder.settings,
                folder.store,
                folder.private,
                folder.originals,
                folder.derived,
            ],
        )
        languages = sorted({d.details.language for d in intake.sources if d.details.language})
        require_known(languages, folder.root)
        changes = Changes()
        files = [file for d in intake.sources for file in (d.original, *d.images) if file]
        with (
            originals.keeping(workspace) as keep,
            self._write("import", machine=IMPORTER, dry_run=dry_run) as tx,
        ):
            arrivals = recognise(
                tx, intake.sources, changes.notes, namesakes=options.namesakes, uploaded=uploaded
            )
            importer = Importer(tx, workspace, options, changes)
            for done, arrival in enumerate(arrivals, 1):
                importer.take(arrival, complete=arrival.file.path not in intake.incomplete)
                progress("Recording", done, len(arrivals))
            importer.finish()
            tx.summary = _summary(changes, [arrival.key for arrival in arrivals], dry_run)
            if not (dry_run or tx.is_empty):
                keep(files)
            progress("Checking and saving", 0, None)
        if tx.is_stored:
            workspace.declare(languages)
        return ImportReceipt(
            **dict(receipt(tx)), **asdict(changes), dry_run=dry_run, report=intake.report
        )

    def suggest_mapping(self, file: Path, options: Options | None = None) -> str:
        """Draft a mapping for a table, with the words of this project's lexicons too."""
        from regesta.intake.reading import Context
        from regesta.intake.tabular.suggestion import suggest_mapping

        self._require(AccountRole.CONTRIBUTOR)
        workspace, settings = self._workspace, self._workspace.settings
        context = Context(
            options or Options(),
            [file],
            workspace.lexicons,
            workspace.vocabulary,
            settings.limits,
            settings.languages,
        )
        return suggest_mapping(file, context)

    def originals(self, source: Id) -> tuple[Original, ...]:
        """Each version of the file from which a source was read, oldest first."""
        snapshot = self._read()
        return tuple(snapshot.find(Original, "source", [snapshot.get(Source, source).id]))


def draft_mapping(file: Path, options: Options) -> str:
    """Draft a mapping for a table, where there is no project yet."""
    from regesta.intake.reading import Context
    from regesta.intake.tabular.suggestion import suggest_mapping

    return suggest_mapping(file, Context(options, [file]))


def _summary(changes: Changes, files: list[str], dry_run: bool) -> str:
    counts = (
        (changes.added, "source", "added"),
        (changes.corrected, "source", "corrected"),
        (changes.claims, "claim", "added"),
        (changes.superseded, "claim", "superseded"),
        (changes.withdrawn, "claim", "withdrawn"),
        (changes.held, "claim", "held for review"),
        (changes.moved, "claim", "re-anchored"),
        (changes.unanchored, "claim", "kept but no longer in the source"),
    )
    done = [f"{n:,} {noun}{'s' * (n != 1)} {verb}" for n, noun, verb in counts if n]
    what = files[0] if len(files) == 1 else f"{len(files):,} files"
    return f"{'Dry run of' if dry_run else 'Imported'} {what}: {', '.join(done) or 'nothing new'}"
