"""Reading who is who from the ledger itself: merges and identifications."""

from collections.abc import Iterable

from regesta.model.base import Id
from regesta.model.identity import Identification, Merge
from regesta.store.snapshot import Snapshot


def roots(snapshot: Snapshot, entities: Iterable[Id]) -> dict[Id, Id]:
    """For each entity, the one that stands for it after all merges."""
    wanted = set(entities)
    into: dict[Id, Id] = {}
    seen, level = set(wanted), wanted
    while level:
        merges = snapshot.latest(Merge, "entity", level)
        into |= {entity: merge.into for entity, merge in merges.items()}
        level = {merge.into for merge in merges.values()} - seen
        seen |= level

    def follow(entity: Id) -> Id:
        path: set[Id] = set()
        while entity in into and entity not in path:  # a cycle can only come of damage
            path.add(entity)
            entity = into[entity]
        return entity

    return {entity: follow(entity) for entity in wanted}


def families(snapshot: Snapshot, entities: Iterable[Id]) -> dict[Id, list[Id]]:
    """By root, all that are one with any of the entities: the root first, then oldest first."""
    root_of = {root: root for root in roots(snapshot, entities).values()}
    level = list(root_of)
    while level:
        merges = [m for m in snapshot.find(Merge, "into", level) if m.entity not in root_of]
        root_of |= {merge.entity: root_of[merge.into] for merge in merges}
        level = [merge.entity for merge in merges]
    members = {root: [root] for root in root_of.values()}
    for entity in sorted(root_of.keys() - members.keys()):
        members[root_of[entity]].append(entity)
    return members


def identifications(snapshot: Snapshot, entities: Iterable[Id]) -> dict[Id, Identification]:
    """By mention, the identifications that count and that name one of the entities themselves."""
    wanted = set(entities)
    ever = {each.mention for each in snapshot.find(Identification, "entity", wanted)}
    latest = snapshot.latest(Identification, "mention", ever)
    return {mention: each for mention, each in latest.items() if each.entity in wanted}
