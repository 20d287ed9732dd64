"""What people say of the evidence: more sources, standing, agreement and dispute."""

from collections.abc import Sequence

from regesta.errors import ConflictError, InvalidError
from regesta.model.accounts import AccountRole
from regesta.model.base import Id, Value
from regesta.model.claims import Claim, Statement
from regesta.model.drafts import ClaimDraft
from regesta.model.grounding import Quote
from regesta.model.labels import Concurrence, Dispute, DisputeKind, Standing, StandingNote
from regesta.model.states import ClaimState, Disagreement, Status
from regesta.model.views import ClaimView, Listing, Receipt
from regesta.project.claims import ClaimReceipt, Claims
from regesta.project.lookup import current_claim, standing_entity
from regesta.project.recording.claims import ClaimRecorder
from regesta.project.recording.corrections import by_entity, redraft
from regesta.project.recording.scene import Scene
from regesta.project.subject import Subject, listing, receipt
from regesta.store.snapshot import Snapshot
from regesta.store.transaction import Transaction
from regesta.store.views import claim_views


class Contention(Value):
    """Two claims that disagree, side by side."""

    id: str
    claim: ClaimView
    other: ClaimView
    disagreement: Disagreement


class Evidence(Subject):
    def agreement(self, claim: Id) -> tuple[ClaimView, ...]:
        """The claim and all that say the same, oldest first."""
        view = Claims(self._workspace, self._account).get(claim)
        snapshot = self._read()
        same = snapshot.find_ids(ClaimState, "agreement", filter(None, [view.agreement]))
        return tuple(claim_views(snapshot, sorted(same | {claim})))

    def disagreements(
        self, *, entity: Id | None = None, offset: int = 0, limit: int | None = None
    ) -> Listing[Contention]:
        """Each pair of claims that disagree, once."""
        snapshot = self._read()
        about = snapshot.iris.term(standing_entity(snapshot, entity).id) if entity else None
        rows = snapshot.select("disagreements", entity=about)
        pairs = {" ".join(sorted(snapshot.iris.id(row[end]) for end in row)) for row in rows}
        return listing(sorted(pairs), lambda page: _contentions(snapshot, page), offset, limit)

    def add_source(self, claim: Id, quote: Quote) -> ClaimReceipt:
        """Cite another passage for a claim. It becomes a claim of its own that agrees."""
        self._require_person()
        with self._write("claim.add_source") as tx:
            old, _ = _in_force(tx, claim)
            if not quote.source:
                raise InvalidError("Say which source the quote is from.")
            fields = {name: getattr(old, name) for name in Statement.model_fields}
            participants = by_entity(tx, tuple(map(redraft, old.participants)))
            draft = ClaimDraft(
                **fields,
                kind=old.kind,
                language=old.language,
                participants=participants,
                grounding=quote,
            )
            recorder = ClaimRecorder(tx, self._workspace)
            prepared = recorder.prepare(draft, Scene.of(tx, quote.source))
            twins = tx.states(ClaimState, (twin.id for twin in recorder.twins(prepared)))
            if any(twin.status is Status.CURRENT for twin in twins.values()):
                raise ConflictError("That passage is already cited for this claim.")
            new = recorder.store(prepared)
            tx.add(Concurrence, claim=new.id, other=old.id)
            tx.summary = f"Added a source to the claim {old.id}, as the claim {new.id}"
        view = claim_views(self._read(), [new.id])[0]
        return ClaimReceipt(**dict(receipt(tx)), claim=view)

    def set_standing(self, claim: Id, standing: Standing) -> Receipt:
        """Say how the source stands to the claim. Its author or a curator may."""
        with self._write("claim.standing") as tx:
            record, state = current_claim(tx, claim)
            if record.actor != tx.author.id:
                self._require_person()
                self._require(AccountRole.CURATOR)
            if state.standing != standing:
                tx.add(StandingNote, claim=claim, standing=standing)
            tx.summary = f"The source of {claim} stands as {standing}"
        return receipt(tx)

    def agree(self, claim: Id, other: Id, *, note: str | None = None) -> Receipt:
        """Say that two claims tell of the same thing, where no rule can know."""
        with self._decide("claim.agree") as tx:
            (first, state), (second, theirs) = _pair(tx, claim, other)
            if (first.negated, first.modality) != (second.negated, second.modality):
                raise ConflictError(
                    "The claims differ in negation or modality, so they do not say the same. "
                    "Record a disagreement, or correct one."
                )
            if state.agreement == theirs.agreement:
                raise ConflictError("The claims agree already.")
            if any(each.other == other for each in state.disagreements):
                raise ConflictError("The claims disagree. If one is misread, correct it.")
            tx.add(Concurrence, claim=claim, other=other, note=note or None)
            tx.summary = f"The claims {claim} and {other} tell of the same thing"
        return receipt(tx)

    def dispute(self, claim: Id, other: Id, kind: DisputeKind, note: str) -> Receipt:
        """Record that two claims disagree, and how. Both remain."""
        self._require_person()
        with self._write("claim.dispute") as tx:
            _pair(tx, claim, other)
            tx.add(Dispute, claim=claim, other=other, kind=kind, note=note)
            tx.summary = f"The claims {claim} and {other} disagree: {note}"
        return receipt(tx)


def _in_force(tx: Transaction, claim: Id) -> tuple[Claim, ClaimState]:
    record, state = current_claim(tx, claim)
    if state.status is not Status.CURRENT:
        raise ConflictError(f"The claim {claim} is not in force: its status is {state.status}.")
    return record, state


def _pair(tx: Transaction, claim: Id, other: Id) -> list[tuple[Claim, ClaimState]]:
    if claim == other:
        raise InvalidError("Name two different claims.")
    return [_in_force(tx, each) for each in (claim, other)]


def _contentions(snapshot: Snapshot, pairs: Sequence[str]) -> list[Contention]:
    views = {v.id: v for v in claim_views(snapshot, (c for pair in pairs for c in pair.split()))}
    return [
        Contention(id=f"{first}-{second}", claim=views[first], other=views[second], disagreement=d)
        for first, second in map(str.split, pairs)
        for d in views[first].disagreements
        if d.other == second
    ]
