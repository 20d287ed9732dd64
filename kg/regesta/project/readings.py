"""Lines, their images and their readings."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from regesta.check import images
from regesta.errors import ConflictError, NotFoundError
from regesta.intake.documents.lines import from_lines, with_image
from regesta.model.base import Id
from regesta.model.cards import Picture
from regesta.model.drafts import Attachment
from regesta.model.provenance import Actor
from regesta.model.readings import LineView, PageDraft, ReadingView
from regesta.model.sources import Line, Reading, SourceDetails, Text, Transcript
from regesta.model.verdicts import Taking, Verdict
from regesta.model.views import Listing, Receipt
from regesta.project.originals import keeping
from regesta.project.recording.readings import (
    as_written,
    counting,
    image_of,
    place_of,
    record_choice,
)
from regesta.project.recording.scene import Scene
from regesta.project.recording.texts import record_new_version
from regesta.project.recording.verdicts import one_line
from regesta.project.sources import SourceReceipt, create_source, source_state
from regesta.project.subject import Subject, listing, receipt
from regesta.store.snapshot import Snapshot
from regesta.store.transaction import Transaction
from regesta.store.verdicts import verdicts_on


class ReadingReceipt(Receipt):
    reading: ReadingView


class VersionReceipt(Receipt):
    text: Id
    """The version of the text that now counts."""
    unanchored: tuple[Id, ...]
    """Claims whose quotes are no longer in it. They are flagged, and kept."""


class Readings(Subject):
    def lines(
        self, source: Id, *, page: int | None = None, offset: int = 0, limit: int | None = None
    ) -> Listing[LineView]:
        """The lines of a source's present text, each with all its readings."""
        snapshot = self._read()
        text = _text(snapshot, source)
        lines = {each.key: each for each in text.lines if page in (None, _page(text, each))}

        def load(keys: Sequence[str]) -> list[LineView]:
            readings, wanted = defaultdict(list), set(keys)
            own = (r for r in snapshot.find(Reading, "source", [source]) if r.line in wanted)
            for view in _views(snapshot, text, own):
                readings[view.line].append(view)
            return [
                LineView(
                    **dict(line),
                    page=_page(text, line),
                    has_image=image_of(text, line) is not None,
                    readings=tuple(readings[line.key]),
                )
                for line in (lines[key] for key in keys)
            ]

        return listing([*lines], load, offset, limit)

    def get(self, reading: Id) -> ReadingView:
        snapshot = self._read()
        record = snapshot.get(Reading, reading)
        return _views(snapshot, _text(snapshot, record.source), [record])[0]

    def image(self, reading: Id) -> Picture:
        """The line's own cut of its page's image."""
        snapshot = self._read()
        place = place_of(snapshot, snapshot.get(Reading, reading))
        if place is None:
            raise NotFoundError(f"The line of {reading} has no region, or its page has no image.")
        return images.Scissors(self._workspace.folder.originals).cut(*place)

    def page_image(self, source: Id, page: int) -> Picture:
        for each in _text(self._read(), source).pages:
            if each.number == page and each.image:
                return images.viewable(self._workspace.folder.originals / each.image)
        raise NotFoundError(f"The source {source} has no image for a page {page}.")

    def add(self, source: Id, line: str, content: str) -> ReadingReceipt:
        """Record another reading of a line. The text stays as it is until that one is chosen."""
        content = one_line(content)
        with self._write("reading.add") as tx:
            if all(each.key != line for each in _text(tx, source).lines):
                raise NotFoundError(f"The source {source} has no line {line!r}.")
            for each in tx.find(Reading, "source", [source]):
                if (each.line, each.content, each.actor) == (line, content, tx.author.id):
                    raise ConflictError(f"You have already given this reading, as {each.id}.")
            reading = tx.add(Reading, source=source, line=line, content=content).id
            tx.summary = f"Recorded the reading {reading} of the line {line}: {content}"
        return ReadingReceipt(**dict(receipt(tx)), reading=self.get(reading))

    def choose(self, reading: Id, *, note: str | None = None) -> VersionReceipt:
        """Make a reading the one that counts, in a new version of the text."""
        with self._decide("reading.choose") as tx:
            choice, lost = record_choice(tx, reading, note)
            for verdict in tx.find(Verdict, "reading", [reading]):
                if not tx.find(Taking, "verdict", [verdict.id]):
                    tx.add(Taking, verdict=verdict.id, result=choice.id)
        return VersionReceipt(**dict(receipt(tx)), text=choice.text, unanchored=tuple(lost))

    def transcribe(self, pages: Sequence[PageDraft], details: SourceDetails) -> SourceReceipt:
        """Record a source from its lines and their regions."""
        return create_source(self._workspace, self._account, from_lines(pages), details)

    def retranscribe(self, source: Id, pages: Sequence[PageDraft]) -> VersionReceipt:
        """Give a source's whole text anew, as lines. Their readings become those that count."""
        with self._decide("source.retranscribe") as tx:
            text, lost = _new_version(tx, source, from_lines(pages, _text(tx, source).pages))
            standing = counting(tx, text)
            for line in text.lines:
                if line.key not in standing:
                    tx.add(Reading, source=source, line=line.key, content=as_written(text, line))
            tx.summary = f"Gave the source {source} a new text of {len(text.lines):,} lines"
        return VersionReceipt(**dict(receipt(tx)), text=text.id, unanchored=lost)

    def attach_image(self, source: Id, page: int, file: Path) -> VersionReceipt:
        """Keep an image among the originals, as that of a page."""
        width, height, media_type = images.measure(file)
        with file.open("rb") as stream:
            sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
        with keeping(self._workspace) as keep, self._write("source.image") as tx:
            old = _text(tx, source)
            shown = {each.number: each.image for each in old.pages} or {1: None}
            if page not in shown:
                raise NotFoundError(f"The source {source} has no page {page}.")
            if shown[page]:  # Lines have been checked against it.
                self._require_person()
            text, lost = _new_version(tx, source, with_image(old, page, sha256, width, height))
            keep([Attachment(path=file, name=file.name, sha256=sha256, media_type=media_type)])
            tx.summary = f"Gave page {page} of the source {source} an image"
        return VersionReceipt(**dict(receipt(tx)), text=text.id, unanchored=lost)


def _text(snapshot: Snapshot, source: Id) -> Text:
    state = source_state(snapshot, source)
    if state.text is None:
        raise NotFoundError(f"{state.cited_as} has no prose text, and so no lines.")
    return snapshot.get(Text, state.text)


def _page(text: Text, line: Line) -> int | None:
    return next((page.number for page in text.pages if page.start <= line.start < page.end), None)


def _new_version(tx: Transaction, source: Id, new: Transcript) -> tuple[Text, tuple[Id, ...]]:
    old = _text(tx, source)
    if all(getattr(old, field) == value for field, value in new):
        raise ConflictError(f"That would leave the text of {source} as it is.")
    version = record_new_version(tx, Scene.of(tx, source), new)
    return version.text, tuple(claim.id for claim in version.lost)


def _views(snapshot: Snapshot, text: Text, readings: Iterable[Reading]) -> list[ReadingView]:
    records = {reading.id: reading for reading in readings}
    standing = {reading.id for reading in counting(snapshot, text).values()}
    actors = snapshot.many(Actor, (reading.actor for reading in records.values()))
    verdicts = verdicts_on(snapshot, records)
    return [
        ReadingView(
            **dict(reading),
            author=actors[reading.actor].name,
            counts=key in standing,
            verdicts=verdicts.get(key, ()),
        )
        for key, reading in records.items()
    ]
