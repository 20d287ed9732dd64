"""Historical impossibilities. They are warnings and never refusals, because sources err."""

from collections.abc import Iterable, Iterator, Sequence

from regesta.model.base import Id, Value
from regesta.model.claims import Modality, Slot
from regesta.model.dates import HistoricalDate
from regesta.model.states import EntityState, Status
from regesta.model.views import ClaimView

BEGINNINGS = {"birth": "newborn"}
ENDS = {"death": "deceased", "burial": "buried"}
"""The kinds that bound a life, each with the role of the one whose life it is."""

_PARENTS = ("parent", "father", "mother", "birth_father", "birth_mother")
_CHILDREN = ("child", "newborn")
# The dead may still be called someone's kin, be of a place, or leave their goods.
_TIMELESS = ("parentage", "kinship", "nativity", "inheritance", "status", *ENDS, *BEGINNINGS)


class Impossibility(Value):
    entity: Id
    claims: tuple[Id, ...]
    message: str


def impossibilities(claims: Iterable[ClaimView]) -> list[Impossibility]:
    """What cannot all be true among these claims."""
    facts = [
        claim
        for claim in claims
        if claim.status is Status.CURRENT and claim.modality is Modality.ASSERTED
        if not claim.negated
    ]
    born, gone = _bounds(facts, BEGINNINGS), _bounds(facts, ENDS)
    found: list[Impossibility] = []
    for claim in facts:
        found += _outside_life(claim, born, gone)
        found += _older_than_parent(claim, born)
    return found


_Bounds = dict[Id, list[tuple[ClaimView, HistoricalDate]]]


def _bounds(claims: Sequence[ClaimView], kinds: dict[str, str]) -> _Bounds:
    bounds: _Bounds = {}
    for claim in claims:
        for entity in _in_roles(claim, [kinds[claim.kind]]) if claim.kind in kinds else ():
            if claim.date:
                bounds.setdefault(entity.id, []).append((claim, claim.date))
    return bounds


def _outside_life(claim: ClaimView, born: _Bounds, gone: _Bounds) -> Iterator[Impossibility]:
    if not claim.date:
        return
    present = (*claim.in_slot(Slot.SUBJECT), *claim.in_role("witness", "godparent", "official"))
    for entity in filter(None, map(claim.entity, present)):
        for bound, date in born.get(entity.id, ()):
            if claim.kind not in BEGINNINGS and claim.date.precedes(date, lenient=True):
                yield _warning(entity, claim, bound, "before", claim.date, date)
        for bound, date in gone.get(entity.id, ()) if claim.kind not in _TIMELESS else ():
            if date.precedes(claim.date, lenient=True):
                yield _warning(entity, claim, bound, "after", claim.date, date)


def _warning(
    who: EntityState,
    claim: ClaimView,
    bound: ClaimView,
    side: str,
    when: HistoricalDate,
    limit: HistoricalDate,
) -> Impossibility:
    message = f"{who.name} appears in {when.edtf}, {side} their {bound.kind} in {limit.edtf}."
    return Impossibility(entity=who.id, claims=(claim.id, bound.id), message=message)


def _older_than_parent(claim: ClaimView, born: _Bounds) -> Iterator[Impossibility]:
    for child in _in_roles(claim, _CHILDREN):
        for parent in _in_roles(claim, _PARENTS):
            for own, first in born.get(child.id, ()):
                for theirs, second in born.get(parent.id, ()):
                    if first.precedes(second, lenient=True):
                        yield Impossibility(
                            entity=child.id,
                            claims=tuple(dict.fromkeys((claim.id, own.id, theirs.id))),
                            message=f"{child.name}, born {first.edtf}, is older than their "
                            f"parent {parent.name}, born {second.edtf}.",
                        )


def _in_roles(claim: ClaimView, roles: Sequence[str]) -> list[EntityState]:
    return [entity for each in claim.in_role(*roles) if (entity := claim.entity(each))]
