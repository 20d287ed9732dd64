"""Withdrawing and restoring records without leaving a live one that rests on a withdrawn one."""

from collections.abc import Iterable
from typing import Any

from regesta.errors import ConflictError, Problem
from regesta.model.base import Id, Record
from regesta.model.provenance import Action, Withdrawal
from regesta.store.snapshot import Snapshot
from regesta.store.terms import RECORDED

_NAMED_AT_MOST = 10


def flips_for(snapshot: Snapshot, targets: Iterable[Id]) -> dict[Id, bool]:
    """Whether each record will be live once the targets are withdrawn.

    Withdrawing a withdrawal restores what that took back, which may be a withdrawal in turn.
    """
    flips: dict[Id, bool] = {}
    level, live = list(targets), False
    while level:
        if not live and (gone := set(level) - snapshot.live(level)):
            blockers = snapshot.find(Withdrawal, "targets", gone)
            raise _refusal("A later action has already taken this back.", snapshot, blockers)
        flips |= dict.fromkeys(level, live)
        level = [t for each in snapshot.many(Withdrawal, level).values() for t in each.targets]
        live = not live
    return flips


def refuse_if_entangled(snapshot: Snapshot, flips: dict[Id, bool]) -> None:
    """Check a snapshot in which the flips already hold."""
    withdrawn = {record for record, live in flips.items() if not live}
    objects = [snapshot.iris.term(record) for record in withdrawn]
    quads: Any = (
        quad
        for graph in RECORDED
        for quad in snapshot.backend.referring(snapshot.iris.graphs[graph], None, objects)
    )
    referring = {snapshot.iris.id(quad.subject.value) for quad in quads} - withdrawn
    dependants = [
        record
        for record in snapshot.many(Record, snapshot.live(referring)).values()
        if not withdrawn.isdisjoint(snapshot.links(record))
    ]
    if dependants:
        raise _refusal("Later actions depend on this. Undo them first.", snapshot, dependants)

    restored = snapshot.many(Record, flips.keys() - withdrawn).values()
    needed = {link for record in restored for link in snapshot.links(record)}
    if gone := needed - snapshot.live(needed):
        blockers = snapshot.find(Withdrawal, "targets", gone)
        raise _refusal("This rests on something that has since been undone.", snapshot, blockers)


def _refusal(message: str, snapshot: Snapshot, records: Iterable[Record]) -> ConflictError:
    newest = sorted({record.action for record in records}, reverse=True)[:_NAMED_AT_MOST]
    actions = snapshot.many(Action, newest).values()
    return ConflictError(message, (Problem(action.id, action.summary) for action in actions))
