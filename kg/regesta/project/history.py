"""Who did what, and taking it back."""

from collections.abc import Sequence
from typing import Any

from regesta.errors import ConflictError, NotFoundError
from regesta.model.accounts import AccountRole
from regesta.model.base import Id, Record
from regesta.model.claims import Claim
from regesta.model.identity import Entity, Identification
from regesta.model.provenance import Action, Actor, Withdrawal
from regesta.model.views import Listing, Receipt
from regesta.project.restoring import refuse_if_overtaken
from regesta.project.subject import Subject, listing, receipt
from regesta.store.identities import families
from regesta.store.snapshot import Snapshot
from regesta.store.terms import RECORDED


class ActionView(Action):
    author: str
    starter: str | None = None
    """The name of the account that set a machine to work."""
    undone_by: Id | None = None


class History(Subject):
    def list(
        self, *, about: Id | None = None, offset: int = 0, limit: int | None = None
    ) -> Listing[ActionView]:
        """Actions, oldest first: all, or those that bear on a claim, an entity or a source."""
        snapshot = self._read()
        found = actions_about(snapshot, about) if about else sorted(snapshot.all_ids(Action))
        return listing(found, lambda page: action_views(snapshot, page), offset, limit)

    def get(self, action: Id) -> ActionView:
        snapshot = self._read()
        return action_views(snapshot, [snapshot.get(Action, action).id])[0]

    def undo(self, action: Id | None = None, *, reason: str | None = None) -> Receipt:
        """Take an action back; with none named, the caller's own last. Undoing an undo redoes.

        Nothing is deleted: a new action withdraws the records of the old one.
        """
        with self._write("undo") as tx:
            target = action_views(tx, [tx.get(Action, action or self._own_last(tx)).id])[0]
            if target.undone_by:
                raise ConflictError(f"{target.id} has already been undone, by {target.undone_by}.")
            if tx.author.id not in (target.actor, target.started_by):
                self._require_person()
                self._require(AccountRole.CURATOR)
            written = tx.written_by([target.id])
            if not written:
                raise ConflictError(f"{target.id} changed nothing in the graphs, so has no undo.")
            try:
                tx.withdraw(written, reason or None)
                refuse_if_overtaken(tx)
            except ConflictError as error:
                # With no action named, the caller cannot know which one was meant.
                which = f"{target.id} ({target.summary}) cannot be undone."
                raise ConflictError(f"{which} {error.message}", error.problems) from error
            tx.undoes = target.id
            tx.summary = f"Undid {target.id}: {target.summary}"
        return receipt(tx)

    def _own_last(self, snapshot: Snapshot) -> Id:
        me = [self._account.author.id]
        mine = snapshot.find_ids(Action, "actor", me) | snapshot.find_ids(Action, "started_by", me)
        for action in sorted(mine, reverse=True):
            view = action_views(snapshot, [action])[0]
            if not (view.undone_by or view.undoes) and snapshot.written_by([action]):
                return action
        raise NotFoundError("You have no action left to undo.")


def action_views(snapshot: Snapshot, actions: Sequence[Id]) -> Sequence[ActionView]:
    records = snapshot.many(Action, actions)
    undoings = {undo.id: undo.undoes for undo in snapshot.find(Action, "undoes", records)}
    in_force = snapshot.find(Withdrawal, "action", undoings)
    undone_by = {undoings[withdrawal.action]: withdrawal.action for withdrawal in in_force}
    people = (who for each in records.values() for who in (each.actor, each.started_by) if who)
    names = {key: actor.name for key, actor in snapshot.many(Actor, people).items()}
    return [
        ActionView(
            **dict(action),
            author=names[action.actor],
            starter=names.get(action.started_by or ""),
            undone_by=undone_by.get(key),
        )
        for key, action in records.items()
    ]


def actions_about(snapshot: Snapshot, record: Id) -> list[Id]:
    """The actions that wrote a record, said something of it, or took any of that back."""
    if not snapshot.many(Record, [record]):
        raise NotFoundError(f"There is nothing with the id {record!r} in this project.")
    subjects = {record}
    if record.startswith(Entity.prefix):
        subjects = {member for family in families(snapshot, subjects).values() for member in family}
        ever = snapshot.many(Identification, snapshot.find_ids(Identification, "entity", subjects))
        moves = snapshot.find_ids(Identification, "mention", (i.mention for i in ever.values()))
        subjects |= moves  # so that a split shows in the history of both sides
    level = set(subjects)
    while level:  # a claim's history takes in the claims that it corrects
        earlier = snapshot.many(Claim, level).values()
        level = {claim.supersedes for claim in earlier if claim.supersedes} - subjects
        subjects |= level
    objects = [snapshot.iris.term(each) for each in subjects]
    graphs = [snapshot.iris.graphs[graph] for graph in RECORDED]
    quads: Any = (q for graph in graphs for q in snapshot.backend.referring(graph, None, objects))
    level = subjects | {snapshot.iris.id(quad.subject.value) for quad in quads}
    found: set[Id] = set()
    while level:
        found |= level
        level = snapshot.find_ids(Withdrawal, "targets", level) - found
    return sorted({each.action for each in snapshot.many(Record, found).values()})
