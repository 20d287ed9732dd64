"""Gathers claims into agreements, finds disagreements, and counts independent publishers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product

from regesta.evidence.comparison import Resolved, agree, conflict, narrowness
from regesta.model.base import Id
from regesta.model.labels import Concurrence, Corroboration, Dispute
from regesta.model.states import ClaimState, Disagreement, Ground, Status
from regesta.model.vocabulary import Recurrence

_Against = dict[Id, dict[Id, Disagreement]]


def weigh(
    claims: Mapping[Id, Resolved], concurrences: Iterable[Concurrence], disputes: Iterable[Dispute]
) -> dict[Id, ClaimState]:
    """The claims' states, with agreement and corroboration filled in.

    The claims must include all that share a topic or a link with any of them. The result is
    then the same whatever else is included, which lets one action weigh only a few.
    """
    current = {key for key, each in claims.items() if each.state.status is Status.CURRENT}
    topics: dict[str, list[Resolved]] = defaultdict(list)
    for key in current:
        if topic := claims[key].state.topic:
            topics[topic].append(claims[key])

    against: _Against = defaultdict(dict)
    for a, b in (pair for members in topics.values() for pair in _rivals(members)):
        if ground := conflict(a, b):
            _oppose(against, a.claim.id, Disagreement(other=b.claim.id, ground=ground))
    recorded = [d for d in sorted(disputes, key=lambda d: d.id) if {d.claim, d.other} <= current]
    for dispute in recorded:
        found = against[dispute.claim].get(dispute.other)
        ground = found.ground if found else Ground.RECORDED
        note = Disagreement(
            other=dispute.other, ground=ground, kind=dispute.kind, note=dispute.note
        )
        _oppose(against, dispute.claim, note)

    groups = [group for members in topics.values() for group in _gather(members, against)]
    groups += [[c.claim, c.other] for c in concurrences if {c.claim, c.other} <= current]
    states = {key: each.state for key, each in claims.items()}
    for members in _united(current, groups):
        voices = len({claims[key].publisher for key in members} - {None})
        shared = {
            "agreement": min(members),
            "publishers": max(voices, 1),
            "corroboration": _corroboration(voices, any(against.get(key) for key in members)),
        }
        for key in members:
            own = tuple(each for _, each in sorted(against.get(key, {}).items()))
            states[key] = states[key].model_copy(update={**shared, "disagreements": own})
    return states


def _corroboration(voices: int, contested: bool) -> Corroboration:
    if contested:
        return Corroboration.CONTESTED
    return Corroboration.CORROBORATED if voices > 1 else Corroboration.SINGLE


def _oppose(against: _Against, claim: Id, disagreement: Disagreement) -> None:
    against[claim][disagreement.other] = disagreement
    against[disagreement.other][claim] = disagreement.model_copy(update={"other": claim})


def _rivals(members: list[Resolved]) -> Iterable[tuple[Resolved, Resolved]]:
    """The pairs that could conflict. Without a principal, only a denial can."""
    if members[0].kind.principal:
        return combinations(members, 2)
    denials = [each for each in members if each.claim.negated]
    return product(denials, (each for each in members if not each.claim.negated))


def _gather(members: list[Resolved], against: _Against) -> Iterator[list[Id]]:
    """Agreements by rule within one topic.

    Compatibility is not transitive: an undated birth fits both 1701 and 1703. So the most
    precise claims go first, and one that fits two agreements joins neither.
    """
    by_date: dict[object, list[list[Resolved]]] = defaultdict(list)
    for each in sorted(members, key=lambda each: narrowness(each.claim)):
        date, opposed = each.claim.date, against.get(each.claim.id, {})
        recurring = each.kind.recurrence is Recurrence.RECURRING
        groups = by_date[(date.bounds() if date else each.claim.id) if recurring else None]
        fitting = [
            group
            for group in groups
            if all(agree(each, other) and other.claim.id not in opposed for other in group)
        ]
        if len(fitting) == 1:
            fitting[0].append(each)
        else:
            groups.append([each])
    for groups in by_date.values():
        yield from ([each.claim.id for each in group] for group in groups)


def _united(claims: set[Id], groups: Iterable[list[Id]]) -> Iterable[list[Id]]:
    """The claims in sets, such that groups which share a claim are one."""
    set_of = {claim: [claim] for claim in claims}
    for first, *others in groups:
        for other in others:
            small, large = sorted((set_of[first], set_of[other]), key=len)
            if small is not large:
                large += small
                set_of.update(dict.fromkeys(small, large))
    return {id(members): members for members in set_of.values()}.values()
