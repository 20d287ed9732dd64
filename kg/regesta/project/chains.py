"""Following claims down to what they rest on, and running calculations again."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from regesta.errors import InvalidError, LimitError, NotFoundError
from regesta.evidence.calculations import same_result
from regesta.evidence.chains import Link, descend, flag, premises_of
from regesta.model.accounts import AccountRole
from regesta.model.base import Id, Value
from regesta.model.chains import Chain, Flag, FlaggedClaim, Flagging, Step
from regesta.model.claims import Claim
from regesta.model.grounding import Calculation, Recalculation
from regesta.model.provenance import Author
from regesta.model.states import ClaimState, Status
from regesta.model.views import ClaimView, Listing, Receipt
from regesta.project.calculator import Calculator
from regesta.project.subject import Subject, listing, receipt
from regesta.project.workspace import Workspace
from regesta.store.chains import beneath, in_force, resting_on
from regesta.store.snapshot import Snapshot
from regesta.store.views import claim_views

CALCULATOR = Author.software("regesta calculator")


class Rerun(Value):
    """A calculation, run again."""

    id: Id
    saved: str
    result: str | None = None
    changed: bool = False
    error: str | None = None
    """Why it could not be run, which shows nothing about its result."""


class Recalculated(Receipt):
    calculations: tuple[Rerun, ...]


@dataclass(frozen=True)
class Survey:
    """Some claims and all beneath them, with their calculations run afresh."""

    claims: dict[Id, Claim]
    states: dict[Id, ClaimState]
    reruns: dict[Id, Rerun]

    @classmethod
    def of(cls, workspace: Workspace, snapshot: Snapshot, tops: Iterable[Id]) -> "Survey":
        claims = beneath(snapshot, tops)
        states = snapshot.states(ClaimState, claims)
        reruns = {
            key: _rerun(workspace, key, claim.grounding)
            for key, claim in claims.items()
            if isinstance(claim.grounding, Calculation)
        }
        for key in (key for key, rerun in reruns.items() if rerun.changed):
            states[key] = states[key].model_copy(update=_REFUTED)
        return cls(claims, states, reruns)

    def flags(
        self, also: Callable[[ClaimState], Iterable[Flag]] = lambda _: ()
    ) -> dict[Id, tuple[Flagging, ...]]:
        links = {}
        for key, claim in self.claims.items():
            state, rerun = self.states[key], self.reruns.get(key)
            faults = list(also(state))
            if rerun and (rerun.changed or rerun.error):
                faults.append(Flag.RESULT_CHANGED if rerun.changed else Flag.CANNOT_RUN)
            links[key] = Link.of(claim, state, faults)
        return flag(links)

    def views(self, snapshot: Snapshot, claims: Iterable[Id]) -> dict[Id, ClaimView]:
        """The claims. None shows as verified whose result has just been seen to differ."""
        views = {view.id: view for view in claim_views(snapshot, claims)}
        stale = (key for key, rerun in self.reruns.items() if rerun.changed and key in views)
        return views | {key: views[key].model_copy(update=_REFUTED) for key in stale}


_REFUTED = {"result_changed": True, "verified": False}


class Chains(Subject):
    def get(self, claim: Id) -> Chain:
        """A claim of any status, and all that it rests on, step by step."""
        snapshot = self._read()
        survey = Survey.of(self._workspace, snapshot, [claim])
        if claim not in survey.claims:
            raise NotFoundError(f"There is no claim with the id {claim!r} in this project.")
        flags, views = survey.flags(), survey.views(snapshot, survey.claims)
        changed = {key: rerun.result for key, rerun in survey.reruns.items() if rerun.changed}
        steps = (
            Step(
                claim=views[key],
                depth=depth,
                premises=premises_of(views[key]),
                flags=flags[key],
                result_now=changed.get(key),
            )
            for key, depth in descend(claim, survey.claims)
        )
        return Chain(id=claim, flags=flags[claim], steps=tuple(steps))

    def flagged(
        self, *, flag: Flag | None = None, offset: int = 0, limit: int | None = None
    ) -> Listing[FlaggedClaim]:
        """The claims in force whose chains have a flag, or this flag. Oldest first.

        A claim that rests directly on a passage or a record has no chain, and is not listed.
        """
        snapshot = self._read()
        tops = self._workspace.listings.page("claims", chained=True, status=Status.CURRENT).ids
        survey = Survey.of(self._workspace, snapshot, tops)
        flags = survey.flags()

        def load(page: Sequence[Id]) -> Sequence[FlaggedClaim]:
            views = survey.views(snapshot, page)
            return [FlaggedClaim(id=key, claim=views[key], flags=flags[key]) for key in page]

        found = [key for key in tops if any(flag in (None, each.flag) for each in flags[key])]
        return listing(found, load, offset, limit)

    def recalculate(self, claims: Sequence[Id] = ()) -> Recalculated:
        """Run calculations again, or all that are in force, and record what differs from before.

        One whose result has changed is not verified, wherever it is shown, until it is corrected
        or gives its result again.
        """
        self._require(AccountRole.CONTRIBUTOR)
        snapshot = self._read()
        reruns = []
        for key in dict.fromkeys(
            claims or sorted(resting_on(snapshot, Calculation) & in_force(snapshot))
        ):
            calculation = snapshot.get(Claim, key).grounding
            if not isinstance(calculation, Calculation):
                raise InvalidError(f"The claim {key} does not rest on a calculation.")
            reruns.append(_rerun(self._workspace, key, calculation))
        with self._write("claim.recalculate", machine=CALCULATOR) as tx:
            last = tx.latest(Recalculation, "claim", (each.id for each in reruns))
            for each in reruns:
                known = last[each.id].result if each.id in last else each.saved
                if each.result is not None and not same_result(known, each.result):
                    claim = tx.get(Claim, each.id).id
                    tx.add(Recalculation, claim=claim, result=each.result, changed=each.changed)
            tx.summary = _summary(reruns)
        return Recalculated(**dict(receipt(tx)), calculations=tuple(reruns))


def _rerun(workspace: Workspace, claim: Id, calculation: Calculation) -> Rerun:
    saved = calculation.result
    try:
        result = workspace.service(Calculator).result(calculation.query)
    except (InvalidError, LimitError) as error:
        return Rerun(id=claim, saved=saved, error=error.message)
    return Rerun(id=claim, saved=saved, result=result, changed=not same_result(saved, result))


def _summary(reruns: Sequence[Rerun]) -> str:
    changed, failed = sum(r.changed for r in reruns), sum(bool(r.error) for r in reruns)
    counts = f"{len(reruns) - changed - failed:,} unchanged, {changed:,} changed"
    return f"Ran calculations again: {counts}" + (f", {failed:,} not run" if failed else "")
