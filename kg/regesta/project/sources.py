"""Reading and describing sources and collections."""

import unicodedata
from collections.abc import Sequence

from regesta.errors import ConflictError, InvalidError, NotFoundError, Problem
from regesta.model import ids
from regesta.model.accounts import Account
from regesta.model.base import Id
from regesta.model.drafts import SourceDraft
from regesta.model.identity import Mention
from regesta.model.sources import Collection, Source, SourceDetails, Text, Transcript
from regesta.model.states import SourceState
from regesta.model.views import Listing, Receipt
from regesta.project.entities import MentionView, mention_views
from regesta.project.recording.sources import record_description, record_source
from regesta.project.subject import Subject, listing, receipt
from regesta.project.workspace import Workspace
from regesta.store.snapshot import Snapshot
from regesta.store.transaction import Transaction


class SourceReceipt(Receipt):
    source: SourceState


class CollectionReceipt(Receipt):
    collection: Collection


class Sources(Subject):
    def list(
        self,
        *,
        collection: Id | None = None,
        language: str | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> Listing[SourceState]:
        """Sources in the order of their files' names."""
        snapshot = self._read()
        return self._listed(
            "sources",
            lambda page: [*snapshot.states(SourceState, page).values()],
            offset,
            limit,
            collection=snapshot.get(Collection, collection).id if collection else None,
            language=language,
        )

    def get(self, source: Id) -> SourceState:
        return source_state(self._read(), source)

    def find(self, name_or_id: str) -> SourceState:
        """The one source that an id, a file's name, a reference or a title means."""
        snapshot = self._read()
        if ids.is_id(name_or_id) and snapshot.many(Source, [name_or_id]):
            return source_state(snapshot, name_or_id)
        wanted = unicodedata.normalize("NFC", name_or_id).encode("utf-8", "replace").decode()
        for field in ("key", "file", "reference", "title"):
            found = snapshot.states(SourceState, snapshot.find_ids(SourceState, field, [wanted]))
            if len(found) > 1:
                rivals = (Problem(key, each.key) for key, each in sorted(found.items()))
                raise ConflictError(f"{wanted!r} fits several sources. Give the id of one.", rivals)
            if found:
                return next(iter(found.values()))
        raise NotFoundError(f"No source has the id, file, reference or title {wanted!r}.")

    def text(self, source: Id, *, version: Id | None = None) -> Text:
        """The text that counts, or an earlier version."""
        snapshot = self._read()
        state = source_state(snapshot, source)
        wanted = version or state.text
        text = snapshot.get(Text, wanted) if wanted else None
        if text is None or text.source != source:
            raise NotFoundError(f"{state.cited_as} has no {'such' if version else 'prose'} text.")
        return text

    def mentions(
        self, source: Id, *, offset: int = 0, limit: int | None = None
    ) -> Listing[MentionView]:
        snapshot = self._read()
        cited = snapshot.find_ids(Mention, "source", [snapshot.get(Source, source).id])
        found = sorted(snapshot.live(each for each in cited if each[0] == Mention.prefix))
        return listing(found, lambda page: mention_views(snapshot, page), offset, limit)

    def create(self, text: str, details: SourceDetails) -> SourceReceipt:
        """Record a source that comes as text and not as a file."""
        content = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
        content = content.replace("\r\n", "\n").replace("\r", "\n")
        if not content.strip():
            raise InvalidError("The source is not valid.", [Problem("text", "it is empty")])
        return self._create(Transcript(content=content), details)

    def _create(self, transcript: Transcript, details: SourceDetails) -> SourceReceipt:
        declared = self._workspace.settings.languages
        if not details.language and len(declared) == 1:
            details = details.model_copy(update={"language": declared[0]})
        key = f"text-{ids.digest(transcript.content, details.reference, details.title)[:12]}"
        with self._write("source.create") as tx:
            self._check(tx, None, details)
            for twin in tx.find(Source, "key", [key]):
                raise ConflictError(f"This text is already the source {twin.id}.")
            draft = SourceDraft(key=key, details=details, transcript=transcript)
            source = record_source(tx, draft).source
            assert source is not None
            tx.summary = f"Added the source {details.reference or details.title or source}"
        return SourceReceipt(**dict(receipt(tx)), source=self.get(source))

    def describe(self, source: Id, changes: SourceDetails) -> SourceReceipt:
        """Change the details that `changes` sets. Corroboration is recounted at once."""
        self._require_person()
        with self._write("source.describe") as tx:
            state = source_state(tx, source)
            old = SourceDetails(**{f: getattr(state, f) for f in SourceDetails.model_fields})
            new = old.model_copy(update={f: getattr(changes, f) for f in changes.model_fields_set})
            changed = [field for field, value in new if value != getattr(old, field)]
            if changed:
                self._check(tx, source, new)
                record_description(tx, source, new)
            tx.summary = f"Changed {', '.join(changed) or 'nothing'} of {state.cited_as} ({source})"
        return SourceReceipt(**dict(receipt(tx)), source=self.get(source))

    def collections(self) -> tuple[Collection, ...]:
        return tuple(self._read().all(Collection))

    def find_collection(self, name_or_id: str) -> Collection:
        for each in self.collections():
            if name_or_id in (each.id, each.name):
                return each
        raise NotFoundError(f"No collection has the id or the name {name_or_id!r}.")

    def create_collection(self, name: str, *, languages: Sequence[str] = ()) -> CollectionReceipt:
        with self._write("collection.create") as tx:
            if tx.find(Collection, "name", [name.strip()]):
                raise ConflictError(f"There is already a collection named {name!r}.")
            collection = tx.add(Collection, name=name, languages=languages)
            tx.summary = f"Made the collection {collection.name}"
        return CollectionReceipt(**dict(receipt(tx)), collection=collection)

    def _check(self, tx: Transaction, source: Id | None, details: SourceDetails) -> None:
        declared = self._workspace.settings.languages
        if details.collection:
            declared = (*declared, *tx.get(Collection, details.collection).languages)
        if details.language not in declared:
            problem = Problem("language", f"give one of the project's: {', '.join(declared)}")
            raise InvalidError("The source is not valid.", [problem])
        original, seen = details.copy_of, {source}
        while original:
            if original in seen:
                raise ConflictError("A source cannot be a copy of itself or of one of its copies.")
            seen.add(original)
            original = source_state(tx, original).copy_of


def create_source(
    workspace: Workspace, account: Account, transcript: Transcript, details: SourceDetails
) -> SourceReceipt:
    """Record a source whose pages and lines another subject has worked out."""
    return Sources(workspace, account)._create(transcript, details)


def source_state(snapshot: Snapshot, source: Id) -> SourceState:
    snapshot.get(Source, source)
    return snapshot.states(SourceState, [source])[source]
