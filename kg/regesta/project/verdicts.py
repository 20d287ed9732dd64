"""Giving verdicts, and what people then do about them."""

from collections.abc import Sequence

from regesta.errors import ConflictError, InvalidError
from regesta.evidence import proposed
from regesta.model.accounts import Account
from regesta.model.base import Id, Record, Trust
from regesta.model.claims import Claim
from regesta.model.drafts import ClaimDraft
from regesta.model.identity import EntityEdit
from regesta.model.verdicts import (
    Layer,
    Outcome,
    SettingAside,
    Taking,
    Verdict,
    VerdictDraft,
    VerdictNote,
    VerdictView,
)
from regesta.model.views import Listing, Receipt
from regesta.project.claims import Claims, Preview, record_correction
from regesta.project.entities import record_edit
from regesta.project.lookup import current_entity
from regesta.project.recording.readings import record_choice
from regesta.project.recording.verdicts import record_verdict, uncorrected
from regesta.project.subject import Subject, listing, receipt
from regesta.project.workspace import Workspace
from regesta.store.snapshot import Snapshot
from regesta.store.transaction import Transaction
from regesta.store.verdicts import verdict_views

_DID = {
    Outcome.CONFIRM: "Confirmed",
    Outcome.CORRECT: "Proposed a correction of",
    Outcome.REJECT: "Rejected",
}


class VerdictReceipt(Receipt):
    verdict: VerdictView


class TakingReceipt(Receipt):
    verdicts: tuple[VerdictView, ...]
    """Each with what came of it in `taken`."""


class Verdicts(Subject):
    def list(
        self,
        *,
        target: Id | None = None,
        layer: Layer | None = None,
        outcome: Outcome | None = None,
        trust: Trust | None = None,
        run: Id | None = None,
        waiting: bool = False,
        offset: int = 0,
        limit: int | None = None,
    ) -> Listing[VerdictView]:
        """Verdicts, oldest first. With `waiting`, the corrections that can still be taken."""
        snapshot = self._read()
        filters = {
            "target": target and snapshot.get(Record, target).id,
            "run": run and snapshot.get(Record, run).id,
            "layer": layer and Layer(layer),
            "outcome": outcome and Outcome(outcome),
            "trust": trust and Trust(trust),
        }
        found = snapshot.all_ids(Verdict)
        for field, value in filters.items():
            if value:
                found &= snapshot.find_ids(Verdict, field, [value])
        found = snapshot.live(found)
        if waiting:
            found = _waiting(snapshot, found)
        return listing(sorted(found), lambda page: verdict_views(snapshot, page), offset, limit)

    def get(self, verdict: Id) -> VerdictView:
        snapshot = self._read()
        return verdict_views(snapshot, [snapshot.get(Verdict, verdict).id])[0]

    def give(self, draft: VerdictDraft) -> VerdictReceipt:
        """Record the caller's verdict on a reading, a claim or an entity, which stays as it is."""
        with self._write("verdict.give") as tx:
            verdict = record_verdict(tx, self._workspace, draft)
            did = _DID[verdict.outcome]
            tx.summary = f"{did} the {verdict.layer} {verdict.target}, in the verdict {verdict.id}"
        return self._receipt(tx, verdict.id)

    def note(self, verdict: Id, note: str) -> VerdictReceipt:
        """Add a remark to a verdict, such as a defect found later. The outcome stands."""
        with self._write("verdict.note") as tx:
            added = tx.add(VerdictNote, verdict=tx.get(Verdict, verdict).id, note=note)
            tx.summary = f"Noted on the verdict {verdict}: {added.note}"
        return self._receipt(tx, verdict)

    def set_aside(self, verdict: Id, reasons: str) -> VerdictReceipt:
        """Decide that a model's verdict is not to count. It stays visible, with the reasons."""
        with self._decide("verdict.set_aside") as tx:
            if tx.get(Verdict, verdict).trust is Trust.PERSON:
                raise ConflictError(
                    f"The verdict {verdict} is a person's, and only a model's can be set aside. "
                    "Its checker can give another in its place."
                )
            if tx.find(SettingAside, "verdict", [verdict]):
                raise ConflictError(f"The verdict {verdict} has already been set aside.")
            added = tx.add(SettingAside, verdict=verdict, reasons=reasons)
            tx.summary = f"Set the verdict {verdict} aside: {added.reasons}"
        return self._receipt(tx, verdict)

    def take(self, verdicts: Sequence[Id]) -> TakingReceipt:
        """Take the corrections that verdicts hold: all of them in one action, or none."""
        wanted = [*dict.fromkeys(verdicts)]
        if not wanted:
            raise InvalidError("Name the verdicts whose corrections are to be taken.")
        with self._decide("verdict.take") as tx:
            for verdict in wanted:
                take_correction(tx, self._workspace, self._account, verdict)
            if len(wanted) > 1:
                tx.summary = f"Took the corrections of {len(wanted):,} verdicts"
        taken = verdict_views(self._read(), wanted)
        return TakingReceipt(**dict(receipt(tx)), verdicts=tuple(taken))

    def preview(self, verdict: Id) -> Preview:
        """Say whose entries would change if the correction of a claim were taken."""
        snapshot = self._read()
        held = _holding(snapshot, verdict)
        if held.layer is not Layer.CLAIM:
            raise InvalidError(f"The verdict {verdict} is on a {held.layer}, not on a claim.")
        changes = _changes(snapshot, self._workspace, held)
        return Claims(self._workspace, self._account).preview(held.target, changes)

    def _receipt(self, tx: Transaction, verdict: Id) -> VerdictReceipt:
        return VerdictReceipt(**dict(receipt(tx)), verdict=self.get(verdict))


def take_correction(tx: Transaction, workspace: Workspace, account: Account, verdict: Id) -> Taking:
    """Add to a curator's action the change that a verdict proposes, and the taking of it."""
    held = _holding(tx, verdict)
    if held.layer is Layer.CLAIM:
        changes = _changes(tx, workspace, held)
        result = record_correction(tx, workspace, account, held.target, changes).id
    elif held.layer is Layer.ENTITY:
        details = proposed.entity_changes(current_entity(tx, held.target), held.correction)
        record_edit(tx, held.target, details, held.reasons)
        result = tx.latest(EntityEdit, "entity", [held.target])[held.target].id
    else:
        assert held.reading is not None
        result = record_choice(tx, held.reading)[0].id
    tx.summary = f"Took the correction of {verdict}. {tx.summary}"
    return tx.add(Taking, verdict=verdict, result=result)


def _holding(snapshot: Snapshot, verdict: Id) -> Verdict:
    held = snapshot.get(Verdict, verdict)
    if held.outcome is not Outcome.CORRECT:
        raise ConflictError(f"The verdict {verdict} is a {held.outcome}, and holds no correction.")
    for taking in snapshot.find(Taking, "verdict", [verdict]):
        raise ConflictError(f"The correction of {verdict} has been taken, as {taking.result}.")
    for decision in snapshot.find(SettingAside, "verdict", [verdict]):
        raise ConflictError(
            f"The verdict {verdict} was set aside. Undo the action {decision.action} first."
        )
    return held


def _changes(snapshot: Snapshot, workspace: Workspace, verdict: Verdict) -> ClaimDraft:
    claim = uncorrected(snapshot, verdict.target)
    lexicon = workspace.lexicons[claim.language]
    return proposed.claim_changes(claim, verdict.correction, lexicon, workspace.vocabulary)


def _waiting(snapshot: Snapshot, verdicts: set[Id]) -> set[Id]:
    held = verdicts & snapshot.find_ids(Verdict, "outcome", [Outcome.CORRECT])
    views = [v for v in verdict_views(snapshot, held) if not (v.taken or v.set_aside)]
    corrected = snapshot.latest(Claim, "supersedes", (view.target or "" for view in views))
    return {view.id for view in views if view.target not in corrected}
