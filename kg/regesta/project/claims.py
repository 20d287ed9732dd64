"""Reading, making and correcting claims."""

from regesta.errors import ConflictError, ForbiddenError, NotFoundError
from regesta.evidence.plausibility import Impossibility
from regesta.model.accounts import Account, AccountKind, AccountRole
from regesta.model.base import Id
from regesta.model.claims import Claim
from regesta.model.drafts import ClaimDraft
from regesta.model.labels import Corroboration, Curation
from regesta.model.sources import Source
from regesta.model.states import ClaimState, EntityState, Status
from regesta.model.views import ClaimView, Listing, Receipt
from regesta.project.calculator import run_ahead
from regesta.project.lookup import current_claim, standing_entity
from regesta.project.plausibility import warnings_for
from regesta.project.recording.claims import ClaimRecorder, Prepared
from regesta.project.recording.corrections import prepare_correction
from regesta.project.recording.scene import Scene
from regesta.project.subject import Subject, receipt
from regesta.project.workspace import Workspace
from regesta.store.transaction import Transaction
from regesta.store.views import claim_views, claims_about


class ClaimReceipt(Receipt):
    claim: ClaimView
    warnings: tuple[Impossibility, ...] = ()
    """What is historically impossible if this claim and others are all true."""


class Preview(Receipt):
    """What a correction would change. Nothing has been stored."""

    entities: tuple[EntityState, ...]
    """Those whose entries would change."""
    source: Id | None
    """The source whose regest would change."""


class Claims(Subject):
    def list(
        self,
        *,
        entity: Id | None = None,
        source: Id | None = None,
        kind: str | None = None,
        status: Status | None = Status.CURRENT,
        curation: Curation | None = None,
        corroboration: Corroboration | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> Listing[ClaimView]:
        """Claims, oldest first. With `status=None`, those of every status."""
        snapshot = self._read()
        if kind and kind not in self._workspace.vocabulary.kinds:
            known = ", ".join(sorted(self._workspace.vocabulary.kinds))
            raise NotFoundError(f"There is no kind {kind!r}. The kinds are {known}.")
        among = (
            set(claims_about(snapshot, standing_entity(snapshot, entity).id)) if entity else None
        )
        if source:
            cited = snapshot.find_ids(Claim, "grounding.source", [snapshot.get(Source, source).id])
            among = cited if among is None else among & cited
        return self._listed(
            "claims",
            lambda page: claim_views(snapshot, page),
            offset,
            limit,
            among,
            kind=kind,
            status=status and Status(status),
            curation=curation and Curation(curation),
            corroboration=corroboration and Corroboration(corroboration),
        )

    def get(self, claim: Id) -> ClaimView:
        """A claim of any status. One that was corrected names its successor."""
        for view in claim_views(self._read(), [claim]):
            return view
        raise NotFoundError(f"There is no claim with the id {claim!r} in this project.")

    def create(self, draft: ClaimDraft) -> ClaimReceipt:
        """Record a claim, under the caller's name."""
        run_ahead(self._workspace, draft)
        with self._write("claim.create") as tx:
            recorder = ClaimRecorder(tx, self._workspace)
            scene = Scene.of(tx, draft.source_id)
            prepared = recorder.prepare(draft.in_calendar(scene.calendar), scene)
            self._refuse_twins(tx, recorder, prepared)
            claim = recorder.store(prepared)
            tx.summary = f"Recorded the claim {claim.id}: {claim.gist}"
        return self._receipt(tx, claim.id)

    def correct(self, claim: Id, changes: ClaimDraft) -> ClaimReceipt:
        """Supersede a claim with one that differs in the fields that `changes` sets."""
        run_ahead(self._workspace, changes)
        with self._write("claim.correct") as tx:
            successor = self._supersede(tx, claim, changes)
        return self._receipt(tx, successor.id)

    def preview(self, claim: Id, changes: ClaimDraft) -> Preview:
        """Check a correction, and say whose entries it would change."""
        run_ahead(self._workspace, changes)
        with self._write("claim.correct", dry_run=True) as tx:
            successor = self._supersede(tx, claim, changes)
            derived = self._workspace.store.consequences(tx)
        states = (state for pair in derived.changed(ClaimState).values() for state in pair if state)
        entities = derived.now(EntityState, {each for state in states for each in state.about})
        return Preview(
            action=None,
            summary=f"Would correct {claim} to: {successor.gist}",
            entities=tuple(sorted(entities.values(), key=lambda entity: entity.sort_key)),
            source=successor.source_id,
        )

    def _supersede(self, tx: Transaction, claim: Id, changes: ClaimDraft) -> Claim:
        old, state = current_claim(tx, claim)
        if self._account.kind is AccountKind.AGENT and old.actor != tx.author.id:
            raise ForbiddenError(
                "An agent can correct only its own claims. To propose a correction of another's, "
                "give a verdict."
            )
        if state.curation in (Curation.CURATED, Curation.REJECTED):
            self._require_person()
            self._require(AccountRole.CURATOR)
        recorder = ClaimRecorder(tx, self._workspace)
        prepared = prepare_correction(recorder, tx, old, state, changes, self._workspace.vocabulary)
        self._refuse_twins(tx, recorder, prepared, but=old.id)
        before = dict(old) | {"standing": state.standing}
        if all(before[field] == value for field, value in prepared.items()):
            raise ConflictError(f"That would leave the claim {old.id} as it is.")
        successor = recorder.store(prepared, supersedes=old.id)
        tx.summary = f"Corrected the claim {old.id} to {successor.id}: {successor.gist}"
        return successor

    def _refuse_twins(
        self, tx: Transaction, recorder: ClaimRecorder, prepared: Prepared, but: Id | None = None
    ) -> None:
        twins = tx.states(ClaimState, (t.id for t in recorder.twins(prepared) if t.id != but))
        for state in twins.values():
            if state.status is Status.CURRENT:
                raise ConflictError(f"The claim {state.id} already says this of the same words.")
            if state.status is not Status.PROPOSAL and self._account.kind is AccountKind.AGENT:
                raise ConflictError(f"The claim {state.id} said this, and was {state.status}.")

    def _receipt(self, tx: Transaction, claim: Id) -> ClaimReceipt:
        view = self.get(claim)
        warnings = warnings_for(self._read(), view)
        return ClaimReceipt(**dict(receipt(tx)), claim=view, warnings=warnings)


def record_correction(
    tx: Transaction, workspace: Workspace, account: Account, claim: Id, changes: ClaimDraft
) -> Claim:
    """Add the correction of a claim to another subject's action, under the same rules."""
    return Claims(workspace, account)._supersede(tx, claim, changes)
