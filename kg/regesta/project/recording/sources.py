"""Records a new source with its description and its text."""

from regesta.model.base import Id
from regesta.model.drafts import SourceDraft
from regesta.model.sources import (
    Description,
    Reading,
    Source,
    SourceDetails,
    Text,
    Transcript,
)
from regesta.project.recording.scene import Scene
from regesta.store.transaction import Transaction


def record_source(transaction: Transaction, draft: SourceDraft) -> Scene:
    """Record the source itself, and give the scene in which to record its findings."""
    source = transaction.add(Source, key=draft.key).id
    record_description(transaction, source, draft.details)
    if draft.transcript:
        record_text(transaction, source, draft.transcript)
        for line in draft.transcript.lines:
            content = line.written or draft.transcript.content[line.start : line.end]
            transaction.add(Reading, source=source, line=line.key, content=content)
    return Scene(transaction, source, draft.details.language)


def record_description(transaction: Transaction, source: Id, details: SourceDetails) -> None:
    fields = {name: getattr(details, name) for name in SourceDetails.model_fields}
    transaction.add(Description, source=source, **fields)


def record_text(
    transaction: Transaction, source: Id, transcript: Transcript, replaces: Id | None = None
) -> Text:
    fields = {name: getattr(transcript, name) for name in Transcript.model_fields}
    return transaction.add(Text, source=source, replaces=replaces, **fields)
