"""Drafts that start from a stored claim."""

from typing import Any

from regesta.model.claims import Claim, Participant, Statement
from regesta.model.drafts import ClaimDraft, ParticipantDraft
from regesta.model.states import ClaimState
from regesta.model.vocabulary import STATEMENT, Vocabulary
from regesta.project.recording.claims import ClaimRecorder, Prepared
from regesta.project.recording.scene import Scene
from regesta.store.snapshot import Snapshot
from regesta.store.transaction import Transaction
from regesta.store.views import entities_of


def prepare_correction(
    recorder: ClaimRecorder,
    tx: Transaction,
    old: Claim,
    state: ClaimState,
    changes: ClaimDraft,
    vocabulary: Vocabulary,
) -> Prepared:
    """A claim's successor: the claim as it was, with the fields that `changes` sets."""
    calendar = old.date.calendar if old.date else Scene.of(tx, old.source_id).calendar
    changes = changes.in_calendar(calendar)
    given = {name: getattr(changes, name) for name in changes.model_fields_set}
    fields: dict[str, Any] = {name: getattr(old, name) for name in Statement.model_fields}
    fields |= {"kind": old.kind, "language": old.language, "standing": state.standing}
    # What was inferred from the old verb must be inferred again from the new one.
    new_verb = any(given.get(name, fields[name]) != fields[name] for name in ("verb", "lemma"))
    if new_verb:
        fields |= {"lemma": None, "kind": None}
    kind = vocabulary.kinds.get(given.get("kind") or STATEMENT)
    recast = new_verb or given.get("kind", old.kind) != old.kind
    kept = kind.roles - {"subject", "object", "recipient", "other"} if kind and recast else None
    fields["participants"] = tuple(redraft(each, kept) for each in old.participants)
    draft = ClaimDraft.model_validate(fields | given)

    source = draft.source_id or old.source_id
    if "grounding" in given and not hasattr(draft.grounding, "source"):
        source = None
    if source != old.source_id and "participants" not in given:
        draft = draft.model_copy(update={"participants": by_entity(tx, draft.participants)})
    grounding = None if "grounding" in given else state.moved_to or old.grounding
    return recorder.prepare(draft, Scene.of(tx, source), grounding=grounding)


def by_entity(
    snapshot: Snapshot, participants: tuple[ParticipantDraft, ...]
) -> tuple[ParticipantDraft, ...]:
    """The same participants for a claim in another source, which has mentions of its own."""
    who = entities_of(snapshot, (each.mention for each in participants if each.mention))
    return tuple(
        each.model_copy(update={"mention": None, "entity": who[each.mention].id, "text": None})
        if each.mention in who
        else each
        for each in participants
    )


def redraft(participant: Participant, kept_roles: frozenset[str] | None = None) -> ParticipantDraft:
    keep = kept_roles is None or participant.role in kept_roles
    return ParticipantDraft(**(dict(participant) | {"role": participant.role if keep else None}))
