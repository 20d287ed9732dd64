"""Dated snapshots of web pages. Whoever calls has fetched them: nothing here opens a URL."""

from collections.abc import Sequence
from datetime import datetime

from regesta.errors import InvalidError
from regesta.model.accounts import AccountRole
from regesta.model.base import Id, Language, Value, Words
from regesta.model.claims import Claim
from regesta.model.drafts import SourceDraft
from regesta.model.grounding import WebCitation
from regesta.model.sources import Description, Original, Source, SourceDetails, Text
from regesta.model.states import ClaimState, Status
from regesta.model.views import Receipt
from regesta.model.web import FetchedPage, Retrieval
from regesta.project import originals
from regesta.project.importing.changes import IMPORTER
from regesta.project.languages import require_known
from regesta.project.recording.scene import Scene
from regesta.project.recording.sources import record_description
from regesta.project.recording.texts import record_new_version
from regesta.project.recording.web import record_page, source_at
from regesta.project.subject import Subject, receipt
from regesta.store.transaction import Transaction


class PageSnapshot(Value):
    url: str
    source: Id
    retrieved: datetime
    changed: bool
    """False if the page reads as it did in its last snapshot, so that none was stored."""
    lost: tuple[Id, ...] = ()
    """Claims whose words are no longer on the page. They are kept, and flagged."""
    unanchored: tuple[Id, ...] = ()
    """Claims that cite the page, and do not quote it yet."""


class SnapshotReceipt(Receipt):
    dry_run: bool
    pages: tuple[PageSnapshot, ...]


class Web(Subject):
    def add(
        self,
        pages: Sequence[FetchedPage],
        *,
        language: Language | None = None,
        publisher: Words | None = None,
        dry_run: bool = False,
    ) -> SnapshotReceipt:
        """Store each page as the text of its URL's source, in one action."""
        self._require(AccountRole.CONTRIBUTOR)
        workspace = self._workspace
        drafts = [self._draft(page, language, publisher) for page in pages]
        languages = sorted({d.details.language for d in drafts if d.details.language})
        require_known(languages, workspace.folder.root)
        with (
            originals.keeping(workspace) as keep,
            self._write("snapshot", machine=IMPORTER, dry_run=dry_run) as tx,
        ):
            done = [_record(tx, page, draft) for page, draft in zip(pages, drafts, strict=True)]
            new = [(s, d) for s, d in zip(done, drafts, strict=True) if s.changed]
            what = new[0][0].url if len(new) == 1 else f"{len(new):,} pages"
            did = "Would store" if dry_run else "Stored"
            tx.summary = f"{did} a snapshot of {what}" if new else "No page has changed"
            if not dry_run:
                keep(draft.original for _, draft in new if draft.original)
        if tx.is_stored:
            workspace.declare(languages)
        return SnapshotReceipt(**dict(receipt(tx)), dry_run=dry_run, pages=tuple(done))

    def snapshots(self, source: Id) -> tuple[Retrieval, ...]:
        """When each version of a source's text was fetched, oldest first."""
        snapshot = self._read()
        texts = snapshot.find_ids(Text, "source", [snapshot.get(Source, source).id])
        return tuple(snapshot.find(Retrieval, "text", texts))

    def _draft(self, page: FetchedPage, language: str | None, publisher: str | None) -> SourceDraft:
        from regesta.intake.reading import Context, Options
        from regesta.intake.web import read_page

        workspace, settings = self._workspace, self._workspace.settings
        require_known(filter(None, [language]), workspace.folder.root)
        context = Context(
            Options(language=language, encoding=page.encoding),
            [page.file],
            workspace.lexicons,
            workspace.vocabulary,
            settings.limits,
            settings.languages,
            whole=True,
        )
        draft = read_page(page, context)
        # Many sites put one language on every page, so the caller's word comes first.
        language = language or draft.details.language or context.language
        details = draft.details.model_copy(update={"language": language, "publisher": publisher})
        return draft.model_copy(update={"details": details})


def _record(tx: Transaction, page: FetchedPage, draft: SourceDraft) -> PageSnapshot:
    assert draft.transcript is not None
    assert draft.original is not None
    if source := source_at(tx, page.url):
        scene = Scene.of(tx, source)
    elif draft.details.language:
        scene = record_page(tx, page.url, draft.details)
    else:
        raise InvalidError(f"{page.url} does not state its language. Give it with --language.")
    assert scene.source is not None
    changed = scene.text is None or scene.text.content != draft.transcript.content
    lost: list[Claim] = []
    if changed:
        if source:
            _complete_description(tx, source, draft.details)
        text, _, lost = record_new_version(tx, scene, draft.transcript)
        tx.add(Retrieval, text=text.id, url=page.answered_by, at=page.at.replace(microsecond=0))
        file = draft.original
        tx.add(
            Original,
            source=scene.source,
            file=file.name,
            sha256=file.sha256,
            media_type=file.media_type,
        )
    citing = tx.find(Claim, "grounding.source", [scene.source])
    states = tx.states(ClaimState, (c.id for c in citing if isinstance(c.grounding, WebCitation)))
    return PageSnapshot(
        url=page.url,
        source=scene.source,
        retrieved=page.at,
        changed=changed,
        lost=tuple(claim.id for claim in lost),
        unanchored=tuple(key for key, each in states.items() if each.status is Status.CURRENT),
    )


def _complete_description(tx: Transaction, source: Id, stated: SourceDetails) -> None:
    """A page fills in what is not known of its source. A publisher is the caller's own word."""
    known = tx.latest(Description, "source", [source])[source]
    old = SourceDetails(**{field: getattr(known, field) for field in SourceDetails.model_fields})
    new = {f: value for f, value in stated if value and (f == "publisher" or not getattr(old, f))}
    if (details := old.model_copy(update=new)) != old:
        record_description(tx, source, details)
