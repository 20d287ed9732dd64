"""The one meaning of `verified`: someone else found that the cited words support the claim."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from regesta.model.base import Id, Trust
from regesta.model.claims import Claim
from regesta.model.grounding import Passage, RecordCitation
from regesta.model.labels import Support
from regesta.model.verdicts import Ignored, Outcome, Verdict


@dataclass(frozen=True)
class Ballot:
    """A verdict, as it bears on one target."""

    verdict: Verdict
    author: Id | None = None
    """Who made the claim on which it was given."""
    set_aside: bool = False
    taken: bool = False
    """It was given on the claim before this one, which is its correction as a person took it."""

    @property
    def outcome(self) -> Outcome:
        return Outcome.CONFIRM if self.taken else self.verdict.outcome


def ignored(ballots: Iterable[Ballot]) -> dict[Id, Ignored]:
    """Those of one target's verdicts that do not count, and why."""
    why: dict[Id, Ignored] = {}
    latest: dict[Id, Id] = {}
    # An imported verdict takes its place by the day on which it was given, not loaded.
    for ballot in sorted(ballots, key=lambda each: (each.verdict.given_on, each.verdict.id)):
        verdict = ballot.verdict
        if verdict.actor == ballot.author:
            why[verdict.id] = Ignored.SELF_CHECK
        elif verdict.proxy:
            why[verdict.id] = Ignored.PROXY
        else:
            # Setting a verdict aside does not bring back one that its checker had replaced.
            if earlier := latest.get(verdict.actor):
                why.setdefault(earlier, Ignored.REPLACED)
            latest[verdict.actor] = verdict.id
            if ballot.set_aside:
                why[verdict.id] = Ignored.SET_ASIDE
    return why


def counted(ballots: Collection[Ballot]) -> list[Ballot]:
    """At most one for each checker."""
    left_out = ignored(ballots)
    return [ballot for ballot in ballots if ballot.verdict.id not in left_out]


def verified(claim: Claim, ballots: Collection[Ballot], *, refuted: bool = False) -> bool:
    """Whether over half of the checkers confirm a claim that rests on something, and none rejects.

    `refuted` says that something which can be run has failed: the quote is no longer in the text,
    or the calculation no longer gives its result. That overrides any verdict.
    """
    if refuted or claim.grounding is None:
        return False
    outcomes = [ballot.outcome for ballot in counted(ballots)]
    return Outcome.REJECT not in outcomes and 2 * outcomes.count(Outcome.CONFIRM) > len(outcomes)


def support_once_verified(claim: Claim, ballots: Sequence[Ballot], found: Support) -> Support:
    """A person who confirms a claim has found that its words bear it out, where no rule could.

    A model's word alone does not lift the hedge from a sentence.
    """
    by_person = any(
        ballot.taken or (ballot.outcome is Outcome.CONFIRM and ballot.verdict.trust is Trust.PERSON)
        for ballot in counted(ballots)
    )
    quoted = isinstance(claim.grounding, Passage | RecordCitation)
    return Support.PARAPHRASE if by_person and quoted and found is Support.INFERRED else found
