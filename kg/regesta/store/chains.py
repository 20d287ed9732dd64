"""Reading chains of claims, a level at a time."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from regesta.errors import ConflictError, Problem
from regesta.evidence.chains import cycle_through, premises_of
from regesta.model.base import Id, Value
from regesta.model.claims import Claim
from regesta.model.states import ClaimState, Status
from regesta.store.mapping.grounding import GROUNDING
from regesta.store.snapshot import Snapshot
from regesta.store.terms import A, Graph

_STEPS_NAMED = 20


def beneath(snapshot: Snapshot, tops: Iterable[Id]) -> dict[Id, Claim]:
    """The claims, and all that they rest on to any depth."""
    found: dict[Id, Claim] = {}
    level = snapshot.many(Claim, tops)
    while level:
        found |= level
        wanted = (premise for claim in level.values() for premise in premises_of(claim))
        level = snapshot.many(Claim, (premise for premise in wanted if premise not in found))
    return found


def in_force(snapshot: Snapshot) -> set[Id]:
    return snapshot.find_ids(ClaimState, "status", [Status.CURRENT])


def resting_on(snapshot: Snapshot, *groundings: type[Value]) -> set[Id]:
    """The claims, of any status, whose grounding is of one of these types.

    One look-up a type: as a SPARQL join or a FILTER NOT EXISTS, this took quadratic time.
    """
    classes = [f"<{each.rdf_class}>" for each in GROUNDING.layouts if each.model in groundings]
    quads: Any = snapshot.backend.referring(snapshot.iris.graphs[Graph.LEDGER], A, classes)
    owners = (snapshot.iris.id(quad.subject.value) for quad in quads)
    return {owner for owner in owners if owner.startswith(Claim.prefix)}


def heir(snapshot: Snapshot, claim: Id) -> Id:
    """What a claim has become after all its corrections, which may be itself."""
    while successor := snapshot.states(ClaimState, [claim])[claim].superseded_by:
        claim = successor
    return claim


def lineage(snapshot: Snapshot, claim: Claim) -> list[Id]:
    """The claim, and those that it corrects."""
    found = [claim.id]
    while claim.supersedes:
        claim = snapshot.get(Claim, claim.supersedes)
        found.append(claim.id)
    return found


def refuse_cycle(snapshot: Snapshot, claim: Claim) -> None:
    """Refuse a correction that rests on itself.

    A premise is always older than its conclusion, so premises alone cannot form a cycle. But an
    old id leads to its correction, which is newer.
    """
    if not (claim.supersedes and premises_of(claim)):
        return
    if path := cycle_through(claim.id, partial(_onward, snapshot)):
        steps = snapshot.many(Claim, path[1:-1][:_STEPS_NAMED]).values()
        raise ConflictError(
            f"That would make a cycle: the claim {claim.supersedes} would rest on itself, "
            "by way of these claims.",
            (Problem(step.id, step.gist) for step in steps),
        )


def _onward(snapshot: Snapshot, claims: set[Id]) -> dict[Id, list[Id]]:
    onward = {key: list(premises_of(each)) for key, each in snapshot.many(Claim, claims).items()}
    for key, successor in snapshot.latest(Claim, "supersedes", claims).items():
        onward[key].append(successor.id)
    return onward
