"""Stage 2. Sections, and the order within them. Every order holds the same statements."""

import math
from collections import defaultdict
from dataclasses import dataclass

from regesta.model.claims import Modality, Slot
from regesta.model.dates import HistoricalDate
from regesta.model.entries import Order
from regesta.model.states import SourceState
from regesta.render.citations import source_heading
from regesta.render.dossier import Page
from regesta.render.statement import Statement, by_date, position

_THEMES = ("life", "family", "status", "work", "places", "property", "litigation")
_STAGES = ("origins", "youth", "maturity", "old_age", "lifetime", "undated", "death")
_ORIGINS = ("birth", "baptism", "parentage", "nativity")
_ENDS = ("death", "burial")
_NOT_YET = (Modality.INTENDED, Modality.CONDITIONAL)
_PARENTS = ("father", "mother", "parent")
_UNDATED, _STATES, _ACTS, _LAST = range(len(_ORIGINS), len(_ORIGINS) + 4)
"""The order within one day, after the origins."""
_YOUTH_ENDS, _OLD_AGE_BEGINS, _YEAR = 25, 60, 365.25

_Day = tuple[float, float]


@dataclass(frozen=True)
class Section:
    heading: str | None
    statements: list[Statement]
    source: SourceState | None = None
    """Set where the whole section is one document's."""


def order(statements: list[Statement], how: Order, page: Page) -> list[Section]:
    """Judgements come last in any order, since they are not what the sources say."""
    stated = [one for one in statements if not one.is_judgement]
    judgements = [one for one in statements if one.is_judgement]
    if how is Order.SOURCE:
        sections = _by_source(stated, page)
    elif how is Order.THEME:
        sections = _by_theme(_chronological(stated, page), page)
    elif how is Order.LIFE_STAGE:
        sections = _by_stage(_chronological(stated, page), page)
    else:
        sections = [Section(None, _chronological(stated, page))]
    sections.append(Section(page.heading("judgements"), _chronological(judgements, page)))
    return [section for section in sections if section.statements]


def _own(statement: Statement, kinds: tuple[str, ...], page: Page) -> bool:
    """Whether it tells of the entity's own birth, say, and not of its child's."""
    kind = page.vocabulary.kinds.get(statement.lead.kind)
    if kind is None or kind.name not in kinds:
        return False
    # The burial that a will asks for, or a death that is denied, ends no life.
    lead = statement.lead
    if kind.name in _ENDS and (lead.negated or lead.modality in _NOT_YET):
        return False
    return any(
        party.role == kind.principal if kind.principal else party.slot is Slot.SUBJECT
        for party in statement.parties
        if party.is_(page.entity)
    )


def _day(statement: Statement) -> _Day | None:
    if statement.date:
        return statement.date.sort_key
    source = statement.lead.source
    if source is None or source.date is None:
        return None
    # A document of 1801 may tell of anything up to the end of that year.
    return source.date.sort_key[1], source.date.sort_key[1]


def _couple(statement: Statement, *roles: str) -> frozenset[object]:
    return frozenset(party.key for party in statement.parties if party.role in roles)


def _chronological(statements: list[Statement], page: Page) -> list[Statement]:
    def first(kinds: tuple[str, ...], otherwise: float) -> _Day:
        days = (_day(one) for one in statements if _own(one, kinds, page))
        return min((day for day in days if day), default=(otherwise, otherwise))

    born, died = first(_ORIGINS[:2], -math.inf), first(_ENDS, math.inf)
    rows = {one.record: one.date.sort_key for one in statements if one.date and one.record[1]}
    weddings = {
        _couple(one, "spouse"): one.date.sort_key
        for one in statements
        if one.date and one.is_plain and len(_couple(one, "spouse")) == 2
    }

    def key(one: Statement) -> tuple[object, ...]:
        lead, day = one.lead, _day(one)
        lasting = not page.recurs(lead.kind)
        if _own(one, _ORIGINS, page):
            # An undated parentage goes where a reader looks for it, unless a document dates it.
            rank = _ORIGINS.index(lead.kind)
            day = day if one.date or (day and day <= died) else born
        elif _own(one, _ENDS, page):
            rank, day = _LAST + _ENDS.index(lead.kind), day or (math.inf, math.inf)
        elif one.date:
            rank = _STATES if lasting and lead.kind != "marriage" else _ACTS
        elif day and not (lasting and day > died):
            rank = _ACTS
        elif (wed := weddings.get(_couple(one, *_PARENTS))) and rows.get(one.record, wed) == wed:
            # Told before their parents' wedding, undated children would seem born before it.
            rank, day = _ACTS, wed
        else:
            # After the death or the row's dated act, "he married" would seem to follow from it.
            rank, day = _UNDATED, min(rows.get(one.record, died), died)
        document = by_date(lead.source) if one.date is None else (-math.inf, "")
        aside = page.recentres and not one.centred_on(page.entity)
        rank = _LAST + len(_ENDS) if aside and one.date else max(rank, _ACTS) if aside else rank
        return day, rank, document, aside, by_date(lead.source), position(lead)

    return _keeping_additions(sorted(statements, key=key))


def _keeping_additions(statements: list[Statement]) -> list[Statement]:
    """Move what a further source adds to just after the statement that it adds to."""
    additions = defaultdict(list)
    for one in statements:
        if one.further:
            additions[one.further.lead.id].append(one)
    return [
        each for one in statements if not one.further for each in (one, *additions[one.lead.id])
    ]


def _by_source(statements: list[Statement], page: Page) -> list[Section]:
    def key(one: Statement) -> tuple[object, ...]:
        aside = page.recentres and not one.centred_on(page.entity)
        return by_date(one.lead.source), aside, position(one.lead)

    groups: dict[str | None, list[Statement]] = defaultdict(list)
    for one in _keeping_additions(sorted(statements, key=key)):
        groups[one.lead.source_id].append(one)
    return [
        Section(
            source_heading(source, page) if source else page.heading("no_source"), group, source
        )
        for group in groups.values()
        for source in [group[0].lead.source]
    ]


def _by_theme(statements: list[Statement], page: Page) -> list[Section]:
    groups: dict[str, list[Statement]] = defaultdict(list)
    for one in statements:
        kind = page.vocabulary.kinds.get(one.lead.kind)
        groups[kind.theme if kind else "other"].append(one)
    added = sorted(groups.keys() - {*_THEMES, "other"})
    return [
        Section(page.heading(theme) or (theme if theme in added else None), groups[theme])
        for theme in (*_THEMES, *added, "other")
    ]


def _by_stage(statements: list[Statement], page: Page) -> list[Section]:
    births = [one for one in statements if _own(one, ("birth",), page) and one.is_plain]
    agreed = not any(one.lead.disagreements for one in births)
    born = next((one.date for one in births if one.date and agreed), None)
    groups: dict[str, list[Statement]] = defaultdict(list)
    stage = ""
    for one in statements:
        stage = stage if one.further else _stage(one, born, page)
        groups[stage].append(one)
    return [Section(page.heading(stage), groups[stage]) for stage in _STAGES]


def _stage(statement: Statement, born: HistoricalDate | None, page: Page) -> str:
    """An age comes only from a recorded birth and the claim's own date, never from a baptism."""
    if _own(statement, _ORIGINS, page):
        return "origins"
    if _own(statement, _ENDS, page):
        return "death"
    if born is None or born.earliest is None or born.latest is None:
        return "lifetime"
    if statement.date is None:
        return "undated"
    age = (statement.date.sort_key[0] - born.earliest) / _YEAR
    return "youth" if age < _YOUTH_ENDS else "maturity" if age < _OLD_AGE_BEGINS else "old_age"
