"""Setting where the review of claims and entities stands."""

from collections.abc import Sequence

from regesta.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from regesta.evidence.curation import CLAIM_STATES, ENTITY_STATES, may_set
from regesta.model.accounts import AccountRole
from regesta.model.base import Id
from regesta.model.claims import Claim, Hold
from regesta.model.identity import Entity
from regesta.model.labels import Curation, CurationDecision
from regesta.model.views import Receipt
from regesta.project.lookup import current_claim, current_entity
from regesta.project.subject import Subject, receipt
from regesta.store.transaction import Transaction


class Curating(Subject):
    def set(
        self, targets: Sequence[Id], state: Curation | None = None, *, note: str | None = None
    ) -> Receipt:
        """Set the curation of claims and entities, in one action.

        With no state, a claim becomes `curated` and an entity `verified`.
        """
        with self._write("curate") as tx:
            done = [
                f"{target} {new}"
                for target in dict.fromkeys(targets)
                if (new := self._set_one(tx, target, state and Curation(state), note))
            ]
            more = f" and {len(done) - 5} more" if len(done) > 5 else ""
            tx.summary = f"Marked {', '.join(done[:5])}{more}" if done else "Nothing to change"
        return receipt(tx)

    def _set_one(
        self, tx: Transaction, target: Id, state: Curation | None, note: str | None
    ) -> Curation | None:
        old, new = _transition(tx, target, state)
        if old is new:
            return None
        if not may_set(tx.author.trust, old, new):
            raise ForbiddenError(
                f"Only a person can mark {target} {new}. An agent can only shortlist a claim."
            )
        if (old, new) != (Curation.UNREVIEWED, Curation.SHORTLISTED):
            self._require(AccountRole.CURATOR)
        tx.add(CurationDecision, target=target, state=new, note=note or None)
        return new


def _transition(tx: Transaction, target: Id, state: Curation | None) -> tuple[Curation, Curation]:
    """The state that the target has, and the one that it is to have."""
    allowed: Sequence[Curation]
    if target.startswith(Claim.prefix):
        claim, present = current_claim(tx, target)
        what, old, new, allowed = (
            "A claim",
            present.curation,
            state or Curation.CURATED,
            CLAIM_STATES,
        )
        if claim.held is Hold.NO_SUBJECT and new is Curation.CURATED:
            raise ConflictError(f"The claim {target} has no subject. Correct it to give it one.")
    elif target.startswith(Entity.prefix):
        old = current_entity(tx, target).curation
        what, new, allowed = "An entity", state or Curation.VERIFIED, ENTITY_STATES
    else:
        raise NotFoundError(f"There is no claim or entity with the id {target!r} in this project.")
    if new not in allowed:
        raise InvalidError(f"{what} can be marked {', '.join(allowed)}; not {new}.")
    return old, new
