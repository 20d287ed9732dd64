"""Stage 1. Which claims are stated, and which of them say the same thing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from regesta.model.base import Id
from regesta.model.dates import HistoricalDate
from regesta.model.entries import EntryOptions, Only
from regesta.model.labels import Curation
from regesta.model.states import Status
from regesta.model.views import ClaimView
from regesta.model.vocabulary import Recurrence
from regesta.render.dossier import Page
from regesta.render.repeats import without_repeats
from regesta.render.statement import NAMED, Statement, by_date, position
from regesta.render.voice import voiced


def admitted(claims: Iterable[ClaimView], options: EntryOptions) -> list[ClaimView]:
    """The claims in force that the options let in, in an order that hangs only on what they say."""
    kept = {
        claim.id: claim
        for claim in claims
        if claim.status is Status.CURRENT
        and (options.only is not Only.CURATED or claim.curation is Curation.CURATED)
        and (options.only is not Only.VERIFIED or claim.verified)
        and in_range(claim.date or (claim.source.date if claim.source else None), options)
    }
    return sorted(kept.values(), key=lambda claim: (by_date(claim.source), position(claim)))


def in_range(date: HistoricalDate | None, options: EntryOptions) -> bool:
    """What has no date at all cannot be said to fall within a range."""
    since, until = options.since, options.until
    if date is None:
        return not (since or until)
    return not ((since and date.precedes(since)) or (until and until.precedes(date)))


def takes_part(claim: ClaimView, page: Page) -> bool:
    """Whether the page's entity is more than merely named in the claim."""
    return any(
        participant.role != NAMED and entity.id == page.entity
        for participant in claim.participants
        if (entity := claim.entity(participant))
    )


def select(claims: list[ClaimView], page: Page, *, by_source: bool = False) -> list[Statement]:
    """One statement for each agreement, and one more for each source that adds detail to it."""
    groups: dict[object, list[Statement]] = defaultdict(list)
    first_told: dict[object, Id] = {}
    stands_for: dict[Id, Id] = {}
    for claim in claims:
        statement = voiced(Statement.of(claim), page)
        same = claim.agreement or claim.id
        if same not in stands_for:
            occasion = _only_occasion(statement, page) if claim.agreement else None
            stands_for[same] = first_told.setdefault(occasion, same) if occasion else same
        # Quoted words are one source's own, so no other can be cited for them.
        same = stands_for[same] if statement.voice else claim.id
        groups[same, statement.stance, by_source and claim.source_id].append(statement)
    statements = [one for group in groups.values() for one in _agreed(group, page)]
    return list(_once_only(without_repeats(statements), page))


def _once_only(statements: list[Statement], page: Page) -> Iterator[Statement]:
    """Born "about 1750" and "in 1752" neither agree nor disagree, and are not two births."""
    first: dict[object, Statement] = {}
    extended = {one.further.lead.id for one in statements if one.further}
    for one in statements:
        kind = page.vocabulary.kinds.get(one.lead.kind)
        weighed = one.further or one.publishers > 1 or one.lead.disagreements or one.is_authored
        if (
            kind
            and kind.recurrence is Recurrence.ONCE
            and one.voice
            and one.is_plain
            and not weighed
        ):
            whose = frozenset(party.key for party in one.parties if party.role == kind.principal)
            earlier = first.setdefault((kind.name, whose, one.stance), one)
            apart = earlier.lead.agreement != one.lead.agreement and earlier.record != one.record
            if whose and apart and one.lead.id not in extended:
                one = replace(one, further=earlier)
        yield one


def _only_occasion(statement: Statement, page: Page) -> object:
    """Two records of one couple's wedding on one day are not two weddings, though they differ."""
    lead, kind = statement.lead, page.vocabulary.kinds.get(statement.lead.kind)
    if kind is None or page.recurs(kind.name) or lead.date is None or lead.disagreements:
        return None
    core = frozenset((p.role, p.key) for p in statement.parties if p.role in kind.core)
    return kind.name, core, statement.terms, lead.lemma, lead.date.edtf, statement.stance


def _agreed(group: list[Statement], page: Page) -> Iterator[Statement]:
    if len(group) == 1:
        yield group[0]
        return
    # The sort is stable, so that among equals the earliest source lends its words.
    group = sorted(group, key=lambda one: _preference(one, page))
    fullest: list[Statement] = []
    lesser: list[ClaimView] = []
    for one in group:
        index = next((i for i, kept in enumerate(fullest) if _covers(kept, one, page)), None)
        if index is None:
            fullest.append(one)
        elif _covers(one, fullest[index], page):
            fullest[index] = replace(fullest[index], claims=(*fullest[index].claims, one.lead))
        else:
            lesser.append(one.lead)
    first, *others = fullest
    agreeing = [one.lead for one in group if one.lead.agreement == first.lead.agreement]
    publishers = min(first.lead.publishers, len({c.source_id or c.id for c in agreeing}))
    sharing = (c for one in others for c in one.claims if c.agreement == first.lead.agreement)
    echoes = (*lesser, *(sharing if publishers > 1 else ()))
    yield (first := replace(first, echoes=echoes, publishers=publishers))
    yield from (replace(one, further=first) for one in others)


def _preference(statement: Statement, page: Page) -> tuple[int, float, bool, bool]:
    """The fullest first; then the one that is about the entity in the source's own words."""
    lead, voice = statement.lead, statement.voice
    first, last = lead.date.bounds() if lead.date else (0, float("inf"))
    return (
        -len(statement.parties) - bool(lead.amount) - bool(lead.content),
        last - first,
        not statement.centred_on(page.entity),
        voice is not None and voice.revoiced,
    )


def _covers(full: Statement, other: Statement, page: Page) -> bool:
    """Whether the one says all that the other does."""
    ours, theirs = full.lead, other.lead
    if theirs.amount not in (None, ours.amount) or theirs.content not in (None, ours.content):
        return False
    if theirs.date and not (ours.date and _within(ours.date, theirs.date)):
        return False
    return _cast(other, page) <= _cast(full, page)


def _within(inner: HistoricalDate, outer: HistoricalDate) -> bool:
    if (inner.edtf, inner.calendar) == (outer.edtf, outer.calendar):
        return True
    (first, last), (earliest, latest) = inner.bounds(lenient=True), outer.bounds(lenient=True)
    return earliest <= first and last <= latest


def _cast(statement: Statement, page: Page) -> set[tuple[str, str]]:
    roles = page.vocabulary.roles
    return {
        (roles[party.role].counts_as if party.role in roles else party.role, party.key)
        for party in statement.parties
    }
