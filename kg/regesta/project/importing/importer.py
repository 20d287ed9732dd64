"""Stores the files of one import: new sources whole, and of known ones only what changed."""

from itertools import pairwise

from regesta.errors import ConflictError
from regesta.intake.options import Options
from regesta.intake.tabular.grids import WORKBOOKS
from regesta.model.base import Id
from regesta.model.drafts import Findings, SourceDraft
from regesta.model.sources import (
    Collection,
    Description,
    Original,
    Reading,
    SourceDetails,
    Text,
    Transcript,
)
from regesta.project.importing.changes import Changes, Leftovers, imported
from regesta.project.importing.claims import ClaimReviser
from regesta.project.importing.recognition import Arrival
from regesta.project.importing.retiring import retire
from regesta.project.recording.claims import ClaimRecorder
from regesta.project.recording.scene import Scene
from regesta.project.recording.sources import record_description, record_source
from regesta.project.recording.texts import record_new_version
from regesta.project.workspace import Workspace
from regesta.store.transaction import Transaction


class Importer:
    """Serves one action."""

    def __init__(
        self, tx: Transaction, workspace: Workspace, options: Options, changes: Changes
    ) -> None:
        self._tx, self._options, self._changes = tx, options, changes
        self._recorder = ClaimRecorder(tx, workspace)
        self._leftovers = Leftovers()
        self._collection = self._collection_named(options.collection)

    def take(self, arrival: Arrival, *, complete: bool) -> None:
        """`complete` is false if part of the file was skipped: what it lacks may still be true."""
        known = {source.key: source.id for source in arrival.stored}
        for draft in arrival.drafts:
            if self._collection:
                details = draft.details.model_copy(update={"collection": self._collection})
                draft = draft.model_copy(update={"details": details})
            if draft.key in known:
                self._revise(known.pop(draft.key), draft, arrival, complete)
            else:
                scene = record_source(self._tx, draft)
                self._keep_original(scene.source, arrival)
                self._changes.claims += len(self._recorder.findings(scene, draft))
                self._changes.added += 1
        # A workbook is read a sheet at a time, so its other sheets are not gone.
        if complete and arrival.file.path.suffix.lower() not in WORKBOOKS:
            for key, source in known.items():
                scene = Scene.of(self._tx, source)
                if scene.text:
                    self._changes.notes.append(f"{key} is no longer in its file, and was kept.")
                else:
                    self._revise_findings(scene, Findings(), complete)

    def finish(self) -> None:
        retire(self._tx, self._leftovers, self._changes)

    def _revise(self, source: Id, draft: SourceDraft, arrival: Arrival, complete: bool) -> None:
        tx = self._tx
        before = len(tx.added), len(self._leftovers.claims)
        original = tx.latest(Original, "source", [source]).get(source)
        is_new_file = original is None or original.sha256 != arrival.file.sha256
        self._describe(source, draft.details, is_new_file)
        scene = Scene.of(tx, source)
        if draft.transcript:
            self._revise_text(scene, draft.transcript, draft.key)
        self._revise_findings(scene, draft, complete)
        if len(tx.added) > before[0] or len(self._leftovers.claims) > before[1]:
            self._changes.corrected += 1
        else:
            self._changes.unchanged += 1
        if is_new_file:
            self._keep_original(source, arrival)

    def _describe(self, source: Id, given: SourceDetails, is_new_file: bool) -> None:
        """Take each detail that the import states anew, unless a person has set it since."""
        descriptions = self._tx.find(Description, "source", [source])
        current, ours = descriptions[-1], {d.id for d in imported(self._tx, descriptions)}
        fields = list(SourceDetails.model_fields)
        by_hand = {
            name
            for earlier, later in pairwise(descriptions)
            for name in fields
            if later.id not in ours and getattr(earlier, name) != getattr(later, name)
        }
        options = self._options
        # Without its catalogue, a file must not put its own defaults back over the catalogue's.
        stated = {name for name in fields if getattr(options, name, None)}
        if options.catalogue or options.mapping:
            stated |= set(fields)
        elif is_new_file:
            stated |= set(fields) - {"language"}
        update = {
            name: value
            for name, value in given
            if value and value != getattr(current, name) and name not in by_hand
            if name in stated or not getattr(current, name)
        }
        if update:
            details = SourceDetails(**{name: getattr(current, name) for name in fields} | update)
            record_description(self._tx, source, details)

    def _revise_text(self, scene: Scene, transcript: Transcript, key: str) -> None:
        tx = self._tx
        ours = imported(tx, tx.find(Text, "source", [scene.source]))
        if ours and all(getattr(ours[-1], name) == value for name, value in transcript):
            return
        if scene.text and scene.text not in ours:
            raise ConflictError(
                f"Nothing was imported. The text of {key} has been corrected in the project, by "
                f"the action {scene.text.action}, and the file would overwrite that. Undo it, or "
                "make the file's corrections in the project too."
            )
        version = record_new_version(tx, scene, transcript)
        self._changes.moved += len(version.moved)
        self._leftovers.claims |= {claim.id for claim in version.lost}
        self._leftovers.mentions |= {
            mention.id
            for mention in scene.mentions
            if mention.spans and all(s.form not in transcript.content for s in mention.spans)
        }
        readings = {r.line: r for r in imported(tx, tx.find(Reading, "source", [scene.source]))}
        for line in transcript.lines:
            content = line.written or transcript.content[line.start : line.end]
            former = readings.get(line.key)
            if former is None or former.content != content:
                corrects = former.id if former else None
                tx.add(
                    Reading, source=scene.source, line=line.key, content=content, corrects=corrects
                )

    def _revise_findings(self, scene: Scene, findings: Findings, complete: bool) -> None:
        reviser = ClaimReviser(self._tx, self._recorder, scene, self._changes)
        left = reviser.revise(findings)
        # An imported claim whose words changed has just been superseded, and is not left over.
        self._leftovers.claims -= reviser.stored
        if complete:
            self._leftovers.claims |= left.claims
            self._leftovers.mentions |= left.mentions

    def _keep_original(self, source: Id | None, arrival: Arrival) -> None:
        self._tx.add(
            Original,
            source=source,
            file=arrival.name,
            sha256=arrival.file.sha256,
            media_type=arrival.file.media_type,
            folder=arrival.folder,
        )

    def _collection_named(self, name: str | None) -> Id | None:
        if name is None:
            return None
        found = self._tx.find(Collection, "name", [name])
        return (found[0] if found else self._tx.add(Collection, name=name)).id
