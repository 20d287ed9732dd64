"""Calls to models, and people's corrections: the record from which a better model can learn."""

import json
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any

from pydantic import JsonValue

from regesta.model import ids
from regesta.model.base import Attributed, Id, Record, Trust, Value
from regesta.model.claims import Claim, Statement
from regesta.model.episodes import Episode
from regesta.model.identity import EntityDetails, EntityEdit
from regesta.model.labels import Curation, CurationDecision
from regesta.model.provenance import Actor
from regesta.model.readings import ReadingChoice
from regesta.model.sources import Reading, Text
from regesta.model.verdicts import Layer, Outcome, Taking, Verdict, VerdictView
from regesta.model.views import Listing
from regesta.project.recording.readings import as_written, place_of
from regesta.project.subject import Subject, listing
from regesta.store.snapshot import Snapshot
from regesta.store.verdicts import verdicts_on

_PAGE = 2000
_SAID = {*Statement.model_fields, "kind", "language", "participants", "grounding"}


class EpisodeView(Episode):
    model: str
    verdict: VerdictView | None = None
    """The one that came of it."""
    people: tuple[VerdictView, ...] = ()
    """People's verdicts on the same target."""
    curation: Curation | None = None
    """What a person has decided of the target."""


class Correction(Value):
    """Something that a person corrected, or proposed to correct in a verdict not yet taken."""

    id: Id
    layer: Layer
    target: Id
    by: str
    at: datetime
    before: dict[str, JsonValue]
    after: dict[str, JsonValue]
    reasons: str | None = None
    verdict: Id | None = None
    """The verdict that proposed it."""
    applied: bool = True


class Episodes(Subject):
    def list(
        self,
        *,
        run: Id | None = None,
        target: Id | None = None,
        unanswered: bool = False,
        offset: int = 0,
        limit: int | None = None,
    ) -> Listing[EpisodeView]:
        """Episodes, oldest first. With `unanswered`, those of which nothing came."""
        snapshot = self._read()
        found = snapshot.all_ids(Episode)
        for field, value in (("run", run), ("target", target)):
            if value:
                found &= snapshot.find_ids(Episode, field, [snapshot.get(Record, value).id])
        if unanswered:
            found &= set(snapshot.select_ids("unanswered_episodes"))
        live = sorted(snapshot.live(found))
        return listing(live, lambda page: _episodes(snapshot, page), offset, limit)

    def get(self, episode: Id) -> EpisodeView:
        snapshot = self._read()
        return _episodes(snapshot, [snapshot.get(Episode, episode).id])[0]

    def corrections(self, *, offset: int = 0, limit: int | None = None) -> Listing[Correction]:
        """People's corrections of readings, claims and entities, oldest first."""
        snapshot = self._read()
        found = snapshot.live(snapshot.select_ids("corrections"))
        taken = {each.verdict for each in snapshot.find(Taking, "verdict", found)}
        ordered = sorted(found - taken, key=ids.age)
        return listing(ordered, lambda page: _corrections(snapshot, page), offset, limit)


def training_lines(episodes: Episodes, run: Id | None = None) -> Iterator[str]:
    """JSON Lines: every episode, then every correction. Of one run, only its episodes."""
    for episode in _every(lambda at: episodes.list(run=run, offset=at, limit=_PAGE)):
        roles = {"system": episode.prompt, "user": episode.card, "assistant": episode.answer}
        messages = [{"role": role, "content": said} for role, said in roles.items() if said]
        fields = episode.model_dump(mode="json", exclude={"prompt", "card", "answer"})
        yield _line({"type": "episode", **fields, "messages": messages})
    for each in () if run else _every(lambda at: episodes.corrections(offset=at, limit=_PAGE)):
        yield _line({"type": "correction", **each.model_dump(mode="json")})


def _line(row: dict[str, Any]) -> str:
    # Many readers take these three for line ends, and JSON does not escape them.
    breaks = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    return json.dumps(row, ensure_ascii=False).translate(breaks) + "\n"


def _every(page: Callable[[int], Listing[Any]]) -> Iterator[Any]:
    offset = 0
    while items := page(offset).items:
        yield from items
        offset += len(items)


def _episodes(snapshot: Snapshot, episodes: Sequence[Id]) -> list[EpisodeView]:
    records = snapshot.many(Episode, episodes).values()
    targets = {episode.target for episode in records}
    actors = snapshot.many(Actor, (episode.actor for episode in records))
    verdicts = verdicts_on(snapshot, targets)
    decisions = snapshot.find(CurationDecision, "target", targets)
    decided = {each.target: each.state for each in decisions if each.trust is Trust.PERSON}
    return [
        EpisodeView(
            **dict(episode),
            model=actors[episode.actor].name,
            verdict=next((each for each in given if each.episode == episode.id), None),
            people=tuple(each for each in given if each.trust is Trust.PERSON),
            curation=decided.get(episode.target),
        )
        for episode in records
        for given in [verdicts.get(episode.target, ())]
    ]


def _corrections(snapshot: Snapshot, page: Sequence[Id]) -> list[Correction]:
    records = snapshot.many(Attributed, page)
    actors = snapshot.many(Actor, (each.actor for each in records.values()))
    takings = snapshot.latest(Taking, "result", records)
    return [
        Correction.model_validate(
            {"id": key, "by": actors[each.actor].name, "at": each.at}
            | {"verdict": takings[key].verdict if key in takings else None}
            | _change(snapshot, each)
        )
        for key, each in records.items()
    ]


def _change(snapshot: Snapshot, record: Attributed) -> dict[str, Any]:
    if isinstance(record, Claim):
        layer, target, after = Layer.CLAIM, record.supersedes or "", _shown(snapshot, record.id)
    elif isinstance(record, EntityEdit):
        layer, target = Layer.ENTITY, record.entity
        after = record.model_dump(include={*EntityDetails.model_fields}, exclude_none=True)
    elif isinstance(record, ReadingChoice):
        layer, target, after = Layer.READING, record.reading, _shown(snapshot, record.reading)
    else:
        assert isinstance(record, Verdict)
        assert record.outcome is Outcome.CORRECT
        layer, target = record.layer, record.target
        after = {each.field: each.value for each in record.correction}
    change = {"layer": layer, "target": target, "before": _shown(snapshot, target), "after": after}
    if isinstance(record, ReadingChoice):
        change["before"] = after | {"content": _replaced(snapshot, record)}
    if isinstance(record, Verdict):
        return change | {"reasons": record.reasons, "verdict": record.id, "applied": False}
    return change | {"reasons": getattr(record, "note", None)}


def _shown(snapshot: Snapshot, target: Id) -> dict[str, Any]:
    """A claim or a reading as it is stored; an entity as it was first named."""
    record = snapshot.many(Record, [target])[target]
    if isinstance(record, Reading):
        image, region = place_of(snapshot, record) or (None, None)
        place = {"image": image, "region": region and region.model_dump()}
        return record.model_dump(include={"source", "line", "content"}) | place
    fields = _SAID if isinstance(record, Claim) else {"name", "type"}
    return record.model_dump(mode="json", include=fields, exclude_none=True)


def _replaced(snapshot: Snapshot, choice: ReadingChoice) -> str:
    reading, text = snapshot.get(Reading, choice.reading), snapshot.get(Text, choice.text)
    if text.action == choice.action and text.replaces:
        text = snapshot.get(Text, text.replaces)
    return next(as_written(text, line) for line in text.lines if line.key == reading.line)
