"""Finds or makes the mention for each participant of a draft."""

from collections.abc import Mapping

from regesta.errors import InvalidError, Problem
from regesta.evidence import names
from regesta.lexicon import Lexicon
from regesta.model.drafts import MentionDraft, ParticipantDraft
from regesta.model.grounding import Grounding, Passage, RecordCitation
from regesta.model.identity import Entity, EntityType, Mention, Span
from regesta.model.states import EntityState
from regesta.model.text import exact_key
from regesta.model.vocabulary import Role
from regesta.project.recording.mentions import MentionRecorder
from regesta.project.recording.scene import Scene

_ACTORS = frozenset({EntityType.PERSON, EntityType.GROUP})


class ParticipantResolver:
    """Serves one claim. `keyed` holds the mentions that came in with it, by their keys."""

    def __init__(
        self,
        recorder: MentionRecorder,
        scene: Scene,
        grounding: Grounding | None,
        lexicon: Lexicon,
        keyed: Mapping[str, Mention],
    ) -> None:
        self._recorder, self._scene, self._keyed = recorder, scene, keyed
        self._grounding, self._lexicon = grounding, lexicon

    def resolve(self, draft: ParticipantDraft, *, by_hand: bool) -> ParticipantDraft:
        """The participant with its mention's id and type, if it has one, and with its text."""
        if draft.mention:
            return _with(draft, self._given(draft.mention))
        if draft.entity:
            return _with(draft, self._of_entity(draft.entity, draft.text))
        assert draft.text is not None
        if draft.type:
            return _with(draft, self._by_name(draft.text, draft.type))
        known = self._named_in_source(draft.text) if by_hand else None
        return _with(draft, known) if known else draft

    def name_by_role(self, draft: ParticipantDraft, role: Role) -> ParticipantDraft:
        """Take a typed-in name for a person or a place where its role admits nothing else."""
        if draft.mention or not draft.text or draft.text.islower() or not role.types:
            return draft
        if EntityType.PERSON in role.types and role.types <= _ACTORS:
            return _with(draft, self._by_name(draft.text, EntityType.PERSON))
        if len(role.types) == 1 and EntityType.THING not in role.types:
            return _with(draft, self._by_name(draft.text, next(iter(role.types))))
        return draft

    def _given(self, key: str) -> Mention:
        mention = self._keyed.get(key) or self._scene.snapshot.get(Mention, key)
        if mention.source != self._scene.source:
            problem = Problem("participants.mention", f"{key} is a mention in another source")
            raise InvalidError("The claim is not valid. Name the entity instead.", [problem])
        return mention

    def _of_entity(self, entity: str, text: str | None) -> Mention:
        snapshot = self._scene.snapshot
        record = snapshot.get(Entity, entity)
        state = snapshot.states(EntityState, [entity]).get(entity) or record
        forms = [text] if text else sorted(getattr(state, "forms", ()), key=len, reverse=True)
        written = next((form for form in forms if self._span(form)), text or state.name)
        details = self._details(written, state.type)
        named = getattr(state, "named", True) and not written.islower()
        return self._recorder.of_entity(
            self._scene, entity, details.model_copy(update={"named": named})
        )

    def _by_name(self, text: str, kind: EntityType) -> Mention:
        return self._recorder.record(self._scene, [self._details(text, kind)])[text]

    def _named_in_source(self, text: str) -> Mention | None:
        wanted = exact_key(text)
        fitting = [
            mention
            for mention in self._scene.mentions
            if mention.named and mention.scope == self._scope()
            if wanted in map(exact_key, (mention.name, *(span.form for span in mention.spans)))
        ]
        return fitting[0] if len(fitting) == 1 else None

    def _details(self, text: str, kind: EntityType) -> MentionDraft:
        person = kind is EntityType.PERSON
        span = self._span(text)
        return MentionDraft(
            key=text,
            name=(person and names.without_titles(text, self._lexicon)) or text,
            type=kind,
            sex=names.sex_of(text, self._lexicon) if person else None,
            scope=self._scope(),
            spans=(span,) if span else (),
        )

    def _scope(self) -> str | None:
        return self._grounding.locator if isinstance(self._grounding, RecordCitation) else None

    def _span(self, form: str) -> Span | None:
        """Where the words stand in the quote, if they do, and only once."""
        passage, text = self._grounding, self._scene.text
        if not (isinstance(passage, Passage) and text and passage.text == text.id):
            return None
        if passage.quote.count(form) != 1:
            return None
        start = passage.start + passage.quote.index(form)
        return Span(start=start, end=start + len(form), form=form)


def _with(draft: ParticipantDraft, mention: Mention) -> ParticipantDraft:
    text = draft.text or mention.name
    resolved = {"mention": mention.id, "entity": None, "type": mention.type, "text": text}
    return draft.model_copy(update=resolved)
