"""What is marked in a source's text, and marking a name there."""

import math
from collections.abc import Iterator, Sequence

from regesta.errors import ConflictError, InvalidError, Problem
from regesta.evidence import names
from regesta.evidence.anchoring import Alignment
from regesta.evidence.quotes import locate
from regesta.model.base import Id, Value
from regesta.model.claims import Claim
from regesta.model.drafts import MentionDraft
from regesta.model.grounding import Passage, Quote
from regesta.model.identity import EntityType, Mention, Span
from regesta.model.sources import Text
from regesta.model.states import ClaimState, EntityState, Status
from regesta.model.views import ClaimView, Receipt
from regesta.project.entities import MentionView, mention_views
from regesta.project.lookup import standing_entity
from regesta.project.recording.mentions import MentionRecorder
from regesta.project.recording.scene import Scene
from regesta.project.subject import Subject, receipt
from regesta.store.views import claim_views, entities_of


class MentionReceipt(Receipt):
    mention: MentionView


class Occurrence(Value):
    """One place at which the present text names someone."""

    start: int
    end: int
    mention: Id
    entity: EntityState


class Mentions(Subject):
    def occurrences(self, source: Id) -> tuple[Occurrence, ...]:
        """In order. A name that cannot be found again in a corrected text is left out."""
        return tuple(sorted(_occurrences(Scene.of(self._read(), source)), key=lambda o: o.start))

    def claims(self, source: Id, start: int, end: int) -> tuple[ClaimView, ...]:
        """The claims in force that quote a stretch of the present text, in its order.

        Those of the source that have no place in its text come last, with the first stretch.
        """
        snapshot = self._read()
        records = snapshot.find(Claim, "grounding.source", [source])
        states = snapshot.states(ClaimState, (claim.id for claim in records))
        places: dict[Id, float] = {}
        for claim in (each for each in records if states[each.id].status is Status.CURRENT):
            at = states[claim.id].moved_to or claim.grounding
            if states[claim.id].unanchored or not isinstance(at, Passage):
                places |= {claim.id: math.inf} if start == 0 else {}
            elif at.start < end and start < at.end:
                places[claim.id] = at.start
        return tuple(claim_views(snapshot, sorted(places, key=places.__getitem__)))

    def create(
        self, words: Quote, *, entity: Id | None = None, type: EntityType | None = None
    ) -> MentionReceipt:
        """Say that some words name a known entity, or else someone whom the rules identify."""
        with self._write("mention.create") as tx:
            scene = Scene.of(tx, words.source)
            known = standing_entity(tx, entity) if entity else None
            kind = known.type if known else type
            if scene.text is None:
                raise _invalid("source", "name a source that has a text")
            if kind is None:
                raise _invalid("type", "say who this is, or of which type")
            at = locate(words, scene.text)
            for each in _occurrences(scene):
                if (each.start, each.end) == (at.start, at.end):
                    raise ConflictError(
                        f"These words already stand for {each.entity.name}. "
                        "If that is wrong, split the mention off."
                    )
            lexicon, name = self._workspace.lexicons[scene.language], " ".join(at.quote.split())
            if not name:
                raise _invalid("quote", "it is blank")
            person = kind == EntityType.PERSON
            draft = MentionDraft(
                key=name,
                name=(person and names.without_titles(name, lexicon)) or name,
                type=kind,
                named=not name.islower(),
                sex=names.sex_of(name, lexicon) if person else None,
                spans=(Span(start=at.start, end=at.end, form=at.quote),),
            )
            recorder = MentionRecorder(tx, self._workspace.lexicons)
            made = (
                recorder.stated(scene, known.id, draft) if known else recorder.apart(scene, draft)
            )
            tx.summary = f"Marked “{name}” as {known.name if known else f'a {kind}'}"
        view = mention_views(self._read(), [made.id])[0]
        return MentionReceipt(**dict(receipt(tx)), mention=view)


def _invalid(field: str, message: str) -> InvalidError:
    return InvalidError("The mention is not valid.", [Problem(field, message)])


def _occurrences(scene: Scene) -> Iterator[Occurrence]:
    if scene.text is None:
        return
    marked: Sequence[Mention] = [each for each in scene.mentions if each.spans and each.text]
    who = entities_of(scene.snapshot, (each.id for each in marked))
    earlier = scene.snapshot.many(Text, {m.text for m in marked if m.text} - {scene.text.id})
    moved = {key: Alignment(text.content, scene.text.content) for key, text in earlier.items()}
    for mention in marked:
        alignment = moved.get(mention.text or "")
        for span in mention.spans if mention.id in who else ():
            if at := alignment.find(span.start, span.end) if alignment else (span.start, span.end):
                yield Occurrence(start=at[0], end=at[1], mention=mention.id, entity=who[mention.id])
