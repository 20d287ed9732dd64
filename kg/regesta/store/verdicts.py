"""Reading the verdicts that bear on readings, claims and entities."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from regesta.evidence.verified import Ballot, ignored
from regesta.model.base import Id
from regesta.model.claims import Claim
from regesta.model.provenance import Actor
from regesta.model.verdicts import SettingAside, Taking, Verdict, VerdictNote, VerdictView
from regesta.store.snapshot import Snapshot


def ballots(snapshot: Snapshot, targets: Collection[Id]) -> dict[Id, list[Ballot]]:
    """By target, oldest first. A claim that is a taken correction has the verdict that held it."""
    claims = snapshot.many(Claim, targets).values()
    takings = snapshot.find(Taking, "result", (claim.id for claim in claims if claim.supersedes))
    held = snapshot.many(Verdict, (taking.verdict for taking in takings))
    bearing = [(taking.result, held[taking.verdict]) for taking in takings]
    bearing += [(verdict.target, verdict) for verdict in snapshot.find(Verdict, "target", targets)]
    aside = snapshot.latest(SettingAside, "verdict", (verdict.id for _, verdict in bearing))
    judged = snapshot.many(Claim, (verdict.target for _, verdict in bearing))
    found: dict[Id, list[Ballot]] = defaultdict(list)
    for target, verdict in bearing:
        author = judged[verdict.target].actor if verdict.target in judged else None
        found[target].append(Ballot(verdict, author, verdict.id in aside, verdict.target != target))
    return dict(found)


def claims_judged_by(snapshot: Snapshot, verdicts: Collection[Id]) -> set[Id]:
    """The claims whose `verified` depends on these verdicts."""
    targets = {verdict.target for verdict in snapshot.many(Verdict, verdicts).values()}
    targets |= {taking.result for taking in snapshot.find(Taking, "verdict", verdicts)}
    return {target for target in targets if target[0] == Claim.prefix}


def verdicts_on(snapshot: Snapshot, targets: Collection[Id]) -> dict[Id, tuple[VerdictView, ...]]:
    """By target, as they are shown. A target with none is left out."""
    found = ballots(snapshot, targets)
    verdicts = {ballot.verdict.id: ballot.verdict for own in found.values() for ballot in own}
    actors = snapshot.many(Actor, (verdict.actor for verdict in verdicts.values()))
    aside = snapshot.latest(SettingAside, "verdict", verdicts)
    notes = snapshot.grouped(VerdictNote, "verdict", verdicts)
    taken = snapshot.latest(Taking, "verdict", verdicts)
    shared = VerdictView.model_fields.keys() & Verdict.model_fields.keys()

    def views(own: list[Ballot]) -> Iterable[VerdictView]:
        why = ignored(own)
        for verdict in (ballot.verdict for ballot in own):
            key = verdict.id
            yield VerdictView(
                **{field: getattr(verdict, field) for field in shared},
                checker=actors[verdict.actor].name,
                set_aside=aside[key].reasons if key in aside else None,
                notes=tuple(each.note for each in notes.get(key, ())),
                ignored=why.get(key),
                taken=taken[key].result if key in taken else None,
            )

    return {target: tuple(views(own)) for target, own in found.items()}


def verdict_views(snapshot: Snapshot, verdicts: Iterable[Id]) -> list[VerdictView]:
    """Live verdicts by their own ids, in the order given."""
    records = snapshot.many(Verdict, verdicts)
    shown = verdicts_on(snapshot, {verdict.target for verdict in records.values()})
    return [
        view
        for verdict in records.values()
        for view in shown.get(verdict.target, ())
        if view.id == verdict.id
    ]
