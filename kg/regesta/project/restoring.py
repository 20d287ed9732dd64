"""Undoing an undo, or an unmerge, restores records. Later work may have taken their place."""

from regesta.errors import ConflictError
from regesta.model.base import Record
from regesta.model.circles import Move
from regesta.model.claims import Claim
from regesta.model.identity import Merge
from regesta.model.interpretation import Promotion
from regesta.model.sources import Collection, Source
from regesta.model.states import EntityState
from regesta.model.versions import Version
from regesta.store.chains import refuse_cycle
from regesta.store.identities import roots
from regesta.store.transaction import Transaction

# No two live records of a type may share a value of its field here.
_UNIQUE: dict[type[Record], tuple[str, str]] = {
    Source: ("key", "The source has been added again since"),
    Collection: ("name", "A collection of that name has been made since"),
    Claim: ("supersedes", "The claim has been corrected in another way since"),
    Merge: ("entity", "The entity has been merged into another since"),
    Promotion: ("interpretation", "The interpretation has been promoted again since"),
}


def refuse_if_overtaken(tx: Transaction) -> None:
    """Refuse an action that would restore a record which can no longer stand."""
    restored = {record for record, live in tx.flipped.items() if live}
    for model, (field, reason) in _UNIQUE.items():
        values = {getattr(each, field) for each in tx.many(model, restored).values()} - {None}
        for rival in tx.find(model, field, values):
            if rival.id not in restored:
                raise ConflictError(f"{reason}, by the action {rival.action}. Undo that first.")
    claims = {claim.fingerprint: claim for claim in tx.many(Claim, restored).values()}
    for twin in tx.find(Claim, "fingerprint", claims):
        if twin.id not in restored and twin.id > claims[twin.fingerprint].id:
            raise ConflictError(f"The same has since been claimed again, as {twin.id}.")
    for claim in claims.values():
        refuse_cycle(tx, claim)
    _refuse_forks(tx, restored)
    for merge in tx.many(Merge, restored).values():
        root = roots(tx, [merge.entity])[merge.entity]
        if tx.find(Merge, "entity", [root]):
            raise ConflictError("The two entities have since been merged the other way round.")
        types = {state.type for state in tx.states(EntityState, [merge.entity, root]).values()}
        if len(types) > 1:
            raise ConflictError("The two entities are no longer of the same type.")


def _refuse_forks(tx: Transaction, restored: set[str]) -> None:
    """The versions of a record, and the moves in a circle, each form one line."""
    for record in tx.many(Record, restored).values():
        if isinstance(record, Version | Move):
            field = "circle" if isinstance(record, Move) else "of"
            owner = getattr(record, field)
            for later in tx.find(type(record), field, [owner]):
                if later.id > record.id and later.id not in restored:
                    raise ConflictError(
                        f"{owner} has changed since, by the action {later.action}. Undo that first."
                    )
