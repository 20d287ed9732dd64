"""Entities that may be one and the same, and people's answers about them."""

from collections.abc import Iterable, Sequence
from functools import cache

from regesta.errors import InvalidError
from regesta.evidence.candidates import Reason, evidence_against, evidence_for, weight
from regesta.evidence.likeness import best_match, signatures
from regesta.evidence.profiles import Profile, profile
from regesta.lexicon import Lexicons
from regesta.model.base import Id, Value
from regesta.model.identity import Answer, EntityType, IdentityAnswer, Mention
from regesta.model.states import EntityState, SourceState
from regesta.model.views import Listing, Receipt
from regesta.project import lookup
from regesta.project.entities import record_merge
from regesta.project.subject import Subject, listing, receipt
from regesta.store.identities import families, roots
from regesta.store.search import names
from regesta.store.snapshot import Snapshot
from regesta.store.views import claim_views, claims_about, mentions_of

_MOST_WEIGHED = 50
"""Of one entity's candidates, how many of the most alike in name have their claims read."""

_Answers = dict[frozenset[Id], IdentityAnswer]


class Candidate(Value):
    """Two entities that may be one, with the evidence each way."""

    id: Id
    """The id of `other`."""
    entity: EntityState
    other: EntityState
    weighed: bool = True
    """False where the caller asked that so long a life not be read. No evidence is then given."""
    evidence_for: tuple[Reason, ...] = ()
    evidence_against: tuple[Reason, ...] = ()
    answer: IdentityAnswer | None = None
    """The latest answer, if a person has said that they differ or that one cannot tell."""


class Candidates(Subject):
    def list(
        self,
        *,
        entity: Id | None = None,
        type: EntityType | None = None,
        answered: bool = False,
        weigh_up_to: int | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> Listing[Candidate]:
        """The open questions, or with `answered` those that were answered.

        One entity's come in the order of their evidence. The whole project's come in the order
        of their names' likeness, so that only the page asked for has its claims read. To keep
        a page quick, `weigh_up_to` leaves unread the pairs with more mentions than that.
        """
        snapshot, index = self._read(), self._workspace.search
        comparer = _Comparer(snapshot, self._workspace.lexicons)
        own = lookup.standing_entity(snapshot, entity).id if entity else None
        answers = _answers(snapshot, own)
        if answered:
            # Each is a pair of two, with the entity that was asked about first.
            turned = (sorted(pair, key=lambda each: (each != own, each)) for pair in answers)
            pairs = [(one, other) for one, other in turned]
        elif own:
            pairs = [(own, other) for other in index.read(lambda db: names.alike(db, own))]
        else:
            pairs = index.read(lambda db: names.pairs(db, type))
        if answers and not answered:
            pairs = [pair for pair in pairs if frozenset(pair) not in answers]
        if type and (own or answered):
            pairs = [pair for pair in pairs if comparer.profile(pair[0]).entity.type == type]
        if own and not answered:
            weighed = sorted(pairs[:_MOST_WEIGHED], key=lambda pair: -comparer.compare(*pair)[0])
            pairs = weighed + pairs[_MOST_WEIGHED:]
        return listing(
            pairs, lambda page: comparer.views(page, answers, weigh_up_to), offset, limit
        )

    def compare(self, entity: Id, other: Id) -> Candidate:
        """The evidence about any two entities, however unlike their names."""
        snapshot = self._read()
        pair = _distinct(*(lookup.standing_entity(snapshot, each) for each in (entity, other)))
        comparer = _Comparer(snapshot, self._workspace.lexicons)
        return comparer.views([pair], _answers(snapshot, pair[0]))[0]

    def answer(self, entity: Id, other: Id, answer: Answer, *, note: str | None = None) -> Receipt:
        """Say whether two entities are one. If they are, the first is merged into the other."""
        with self._decide("entity.answer") as tx:
            first, second = (lookup.current_entity(tx, each) for each in (entity, other))
            _distinct(first, second)
            said = tx.add(
                IdentityAnswer, entity=entity, other=other, answer=answer, note=note or None
            )
            if said.answer is Answer.SAME:
                record_merge(tx, entity, other, note)
            else:
                both = f"{first.name} ({entity}) and {second.name} ({other})"
                tx.summary = f"Answered “{said.answer.replace('_', ' ')}” for {both}"
        return receipt(tx)


def _distinct(first: EntityState, second: EntityState) -> tuple[Id, Id]:
    if first.id == second.id:
        raise InvalidError(f"Both are {first.name} ({first.id}): give two different entities.")
    return first.id, second.id


def _answers(snapshot: Snapshot, entity: Id | None) -> _Answers:
    """The answers that keep two entities apart, by the entities that now stand for them.

    "Same" is left out: while its merge stands there is no pair, and after an unmerge the question
    is open again.
    """
    found: Iterable[IdentityAnswer]
    if entity:
        family = families(snapshot, [entity])[entity]
        found = (
            a for side in ("entity", "other") for a in snapshot.find(IdentityAnswer, side, family)
        )
    else:
        found = snapshot.all(IdentityAnswer)
    given = sorted(found, key=lambda answer: answer.id)
    root = roots(snapshot, (each for a in given for each in (a.entity, a.other)))
    latest = {frozenset((root[a.entity], root[a.other])): a for a in given}
    return {pair: a for pair, a in latest.items() if len(pair) == 2 and a.answer is not Answer.SAME}


class _Comparer:
    """Compares entities, reading each one's claims once."""

    def __init__(self, snapshot: Snapshot, lexicons: Lexicons) -> None:
        self._snapshot, self._lexicons = snapshot, lexicons
        self.profile = cache(self._profile)

    def compare(self, entity: Id, other: Id) -> tuple[int, list[Reason], list[Reason]]:
        one, two = self.profile(entity), self.profile(other)
        forms = (signatures(p.entity, self._lexicons[p.entity.language]) for p in (one, two))
        match = best_match(next(forms), next(forms), one.entity.type)
        supporting, opposing = list(evidence_for(one, two, match)), list(evidence_against(one, two))
        return weight(match, supporting, opposing), supporting, opposing

    def views(
        self, pairs: Sequence[tuple[Id, Id]], answers: _Answers, up_to: int | None = None
    ) -> list[Candidate]:
        states = self._snapshot.states(EntityState, (each for pair in pairs for each in pair))

        def view(entity: EntityState, other: EntityState) -> Candidate:
            weighed = up_to is None or entity.mentions + other.mentions <= up_to
            _, supporting, opposing = self.compare(entity.id, other.id) if weighed else (0, [], [])
            return Candidate(
                id=other.id,
                entity=entity,
                other=other,
                weighed=weighed,
                evidence_for=tuple(supporting),
                evidence_against=tuple(opposing),
                answer=answers.get(frozenset((entity.id, other.id))),
            )

        return [view(states[entity], states[other]) for entity, other in pairs]

    def _profile(self, entity: Id) -> Profile:
        snapshot = self._snapshot
        state = snapshot.states(EntityState, [entity])[entity]
        mentions = snapshot.many(Mention, mentions_of(snapshot, entity)).values()
        sources = snapshot.states(SourceState, (each.source for each in mentions if each.source))
        claims = claim_views(snapshot, claims_about(snapshot, entity))
        return profile(state, mentions, sources, claims, self._lexicons[state.language])
