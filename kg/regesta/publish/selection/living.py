"""Who may be living: born within some years of today, with no death recorded."""

from collections.abc import Iterable, Iterator
from datetime import date

from regesta.model.base import Id
from regesta.model.calendars import Calendar, day_number
from regesta.model.claims import Modality
from regesta.model.states import Ground, Status
from regesta.model.views import ClaimView
from regesta.model.vocabulary import Vocabulary
from regesta.store import terms
from regesta.store.snapshot import Snapshot
from regesta.store.views import claim_views

_BEGINNINGS = ("birth", "baptism")
_ENDS = ("death", "burial")
_PARENTS = ("parent", "father", "mother", "birth_father", "birth_mother")


class Lives:
    """Doubt holds a person back: any claim of a recent birth counts, and only a plain death."""

    def __init__(self, snapshot: Snapshot, vocabulary: Vocabulary, years: int, today: date) -> None:
        self._snapshot, self._vocabulary = snapshot, vocabulary
        day = min(today.day, 28) if today.month == 2 else today.day
        self._since = day_number(today.year - years, today.month, day, Calendar.GREGORIAN)
        self._applies = years > 0

    def living(self) -> set[Id]:
        recent = (
            claim
            for kind in (_BEGINNINGS if self._applies else ())
            for claim in self._snapshot.select_ids(
                "dated_after", kind=terms.literal(kind), day=self._since
            )
        )
        claims = list(self._standing(recent))
        born, baptised = (
            {who for claim in claims if claim.kind == kind for who in self._principals(claim)}
            for kind in _BEGINNINGS
        )
        # An adult can be baptised, so a baptism gives way to a recorded birth.
        young = born | (baptised - self._born_long_ago(baptised))
        level = set(young)
        while level:
            level = self._children(level) - young
            level -= self._born_long_ago(level)
            young |= level
        return young - self._dead(young)

    def not_living(self, people: set[Id]) -> set[Id]:
        """Those of the people whom a claim shows to be dead, or born long ago."""
        return self._dead(people) | self._born_long_ago(people)

    def _dead(self, people: set[Id]) -> set[Id]:
        claims = filter(_is_plain, self._about(people, _ENDS))
        return {who for claim in claims for who in self._principals(claim)} & people

    def _born_long_ago(self, people: set[Id]) -> set[Id]:
        claims = filter(_is_plain, self._about(people, _BEGINNINGS))
        old = (c for c in claims if c.date and c.date.bounds()[1] < self._since)
        return {who for claim in old for who in self._principals(claim)} & people

    def _children(self, people: set[Id]) -> set[Id]:
        claims = self._about(people, ("parentage", "birth"))
        theirs = (claim for claim in claims if people & set(_in_roles(claim, *_PARENTS)))
        return {who for claim in theirs for who in self._principals(claim)}

    def _about(self, people: set[Id], kinds: Iterable[str]) -> Iterator[ClaimView]:
        about = [self._snapshot.iris.term(person) for person in people]
        wanted = [terms.literal(kind) for kind in kinds]
        return self._standing(self._snapshot.select_ids("life_claims", about=about, kinds=wanted))

    def _standing(self, claims: Iterable[Id]) -> Iterator[ClaimView]:
        views = claim_views(self._snapshot, claims)
        return (v for v in views if v.status in (Status.CURRENT, Status.PROPOSAL) and not v.negated)

    def _principals(self, claim: ClaimView) -> Iterator[Id]:
        return _in_roles(claim, self._vocabulary.kinds[claim.kind].principal or "", "subject")


def _is_plain(claim: ClaimView) -> bool:
    sure = claim.modality is Modality.ASSERTED and claim.doubt is None
    denied = any(each.ground is Ground.DENIAL for each in claim.disagreements)
    return sure and claim.status is Status.CURRENT and not denied


def _in_roles(claim: ClaimView, *roles: str) -> Iterator[Id]:
    return (entity.id for each in claim.in_role(*roles) if (entity := claim.entity(each)))
