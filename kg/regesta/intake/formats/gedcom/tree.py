"""Reads a GEDCOM file's people, families and events."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from regesta.errors import InvalidError
from regesta.intake.decoding import decode
from regesta.intake.formats.gedcom.citations import Works
from regesta.intake.formats.gedcom.dates import gedcom_date
from regesta.intake.formats.gedcom.lines import Node, parse_lines
from regesta.intake.reading import Context
from regesta.intake.tabular.cells import (
    GAP,
    CellWords,
    Content,
    capitalised,
    language_names,
    lexicons_for,
)
from regesta.lexicon.dates import read_date
from regesta.lexicon.sections.tables import TableWords, header_key
from regesta.model.calendars import Calendar
from regesta.model.claims import Doubt
from regesta.model.dates import HistoricalDate
from regesta.model.drafts import ClaimDraft, MentionDraft, ParticipantDraft, SourceDraft
from regesta.model.grounding import Cell, RecordCitation
from regesta.model.identity import EntityType, Sex
from regesta.model.text import exact_key


class _Event(NamedTuple):
    kind: str
    role: str
    place: str = "place"


_BAPTISM, _STATUS = _Event("baptism", "baptised"), _Event("status", "subject")
_EVENTS = {
    "BIRT": _Event("birth", "newborn"),
    "CHR": _BAPTISM,
    "CHRA": _BAPTISM,
    "BAPM": _BAPTISM,
    "DEAT": _Event("death", "deceased"),
    "BURI": _Event("burial", "buried"),
    "WILL": _Event("will", "testator"),
    "RESI": _Event("residence", "subject"),
    "EMIG": _Event("travel", "traveller", "origin"),
    "IMMI": _Event("travel", "traveller", "destination"),
    "OCCU": _Event("occupation", "subject"),
    "TITL": _STATUS,
    "CAST": _STATUS,
    "MARR": _Event("marriage", "spouse"),
}
# How genealogy programs type a second opinion on an event.
_ALTERNATIVES = {
    "altbirth": "BIRT",
    "altchristening": "CHR",
    "altdeath": "DEAT",
    "altburial": "BURI",
    "altmarriage": "MARR",
}
_BY_BIRTH = ("", "birth", "natural", "biological")
_SEXES = {"M": Sex.MALE, "F": Sex.FEMALE}
_ANSEL = re.compile(rb"1 CHAR ANSEL", re.IGNORECASE)


class _Person(NamedTuple):
    record: Node
    mention: MentionDraft
    written: str


class _Part(NamedTuple):
    """Someone in a claim, with the field that puts them there."""

    role: str
    tag: str
    person: _Person


def read(file: Path, context: Context) -> Iterator[SourceDraft]:
    records, problems = parse_lines(_text(file, context), context.limits.nesting)
    if not records or records[0].tag != "HEAD":
        raise InvalidError(f"{context.name(file)} is not GEDCOM: it does not start with 0 HEAD.")
    for problem in problems:
        context.problem(file, problem.where, problem.message)
    if records[-1].tag != "TRLR":
        context.problem(file, None, "it does not end with 0 TRLR, so it may be cut short")
    yield from _Tree(file, records, context).sources()


def _text(file: Path, context: Context) -> str:
    data, encoding = file.read_bytes(), context.options.encoding
    if not encoding and data.startswith(b"0") and _ANSEL.search(data[:4096]):
        import ansel  # type: ignore[import-untyped]

        ansel.register()
        encoding = "gedcom"
    return decode(data, context.name(file), encoding)


class _Tree:
    def __init__(self, file: Path, records: list[Node], context: Context) -> None:
        self._file, self._all, self._context = file, records, context
        self._records: dict[str, Node] = {}
        for record in records:
            if record.xref and self._records.setdefault(record.xref, record) is not record:
                first = self._records[record.xref].line
                self._problem(record, f"{record.xref} is already the record at line {first}")
        named = language_names(lexicons_for(context.lexicons, None))
        # The header's LANG is often the program's own, so the importer's word comes first.
        stated = named.get(header_key(records[0].text("LANG")))
        language = context.options.language or stated or context.language
        self._lexicons = lexicons_for(context.lexicons, language)
        self._words = CellWords(lexicon[TableWords] for lexicon in self._lexicons)
        self._works = Works(file, self._records, language, context)
        self._people = {
            xref: self._person(xref, record)
            for xref, record in self._records.items()
            if record.tag == "INDI"
        }

    def sources(self) -> list[SourceDraft]:
        for person in self._people.values():
            self._context.took("people")
            self._events(person.record, [("NAME", person)])
        for family in (record for record in self._records.values() if record.tag == "FAM"):
            self._context.took("families")
            self._family(family)
        for record in self._all:
            if record.tag in ("INDI", "FAM") and record.xref:
                for path in record.unread():
                    self._context.left_out(f"{path} fields")
            elif not record.was_read and record.tag not in ("HEAD", "TRLR"):
                self._context.left_out(f"{record.tag} records")
        return self._works.drafts()

    def _person(self, xref: str, record: Node) -> _Person:
        nodes = list(record.each("NAME"))
        names = list(dict.fromkeys(filter(None, map(self._name, nodes))))
        written = nodes[0].value if nodes else ""
        mention = MentionDraft(
            key=xref,
            name=names[0] if names else written.strip("/ ") or xref,
            type=EntityType.PERSON,
            named=bool(names) and not names[0].startswith(GAP),
            sex=_SEXES.get(record.text("SEX").upper()),
            scope=xref,
            identifier=self._context.key(self._file, xref.strip("@")),
        )
        own = self._works.own.mentions
        own[xref] = mention
        for name in names[1:]:
            own[xref + name] = mention.model_copy(update={"key": xref + name, "name": name})
        list(record.each("FAMS", "FAMC"))  # They mirror the families, which are read instead.
        return _Person(record, mention, written or xref)

    def _name(self, node: Node) -> str:
        pieces = [node.text("GIVN"), node.text("SURN")]
        parts = [part.strip(" ,") for part in (node.value.split("/") if node.value else pieces)]
        small = self._lexicons[0][TableWords].lower_case
        known = [part for part in parts if self._words.content(part) is Content.VALUE]
        # Surnames are often in capitals, but a numeral is meant to be.
        words = [p if re.fullmatch("[IVX]+", p) else capitalised(p, small) for p in known]
        return " ".join([GAP, *words] if known and parts[0] not in known else words)

    def _family(self, family: Node) -> None:
        parents = [(node.tag, person) for node, person in self._members(family, "HUSB", "WIFE")]
        self._events(family, parents)
        for node, child in self._members(family, "CHIL"):
            link = next((n for n in child.record.each("FAMC") if n.value == family.xref), node)
            pedigree, state = link.text("PEDI").lower(), link.text("STAT").lower()
            parts = [
                _Part(_parent_role(tag, parent), tag, parent)
                for tag, parent in parents
                if node.text("_FREL" if tag == "HUSB" else "_MREL").lower() in _BY_BIRTH
            ]
            if pedigree not in _BY_BIRTH or state == "disproven" or len(parts) < len(parents):
                self._context.left_out("ties to parents that are not by birth, or are disproven")
            if parts and pedigree in _BY_BIRTH and state != "disproven":
                doubt = Doubt.POSSIBLE if state == "challenged" else None
                claim = ClaimDraft(kind="parentage", doubt=doubt)
                cells = {"STAT": state}
                self._add(claim, [_Part("child", "CHIL", child), *parts], cells, [node, family])

    def _members(self, family: Node, *tags: str) -> Iterator[tuple[Node, _Person]]:
        for node in family.each(*tags):
            if node.value in self._people:
                yield node, self._people[node.value]
            else:
                self._problem(node, f"{node.tag} {node.value} is not a person in this file")

    def _events(self, record: Node, people: list[tuple[str, _Person]]) -> None:
        for node in record.each(*_EVENTS, "EVEN"):
            label = node.text("TYPE") if node.tag == "EVEN" else node.tag
            event = _EVENTS.get(_ALTERNATIVES.get(header_key(label), node.tag))
            if event is None or (event.kind == "marriage") != (record.tag == "FAM"):
                reason = f"{record.tag}.{node.tag} events that have no kind of claim"
            else:
                parts = [_Part(event.role, tag, person) for tag, person in people]
                reason = self._event(node, label, event, parts, record)
            if reason:
                self._context.left_out(reason)
                node.children.clear()

    def _event(
        self, node: Node, label: str, event: _Event, parts: list[_Part], record: Node
    ) -> str:
        """Add the event's claim, or give the reason why it has none."""
        written = {tag: node.text(tag) for tag in ("DATE", "PLAC")}
        try:
            date = self._date(written["DATE"])
        except ValueError as error:
            self._problem(node.first("DATE") or node, f"{written['DATE']!r} is impossible: {error}")
            return "invalid events"
        cells = {f"{label} {tag}": value for tag, value in written.items()} | {label: node.value}
        place, is_guess = self._place(written["PLAC"])
        if place and is_guess:
            nativity = [part._replace(role="subject") for part in parts if event.kind == "birth"]
            if nativity:
                self._add(
                    ClaimDraft(kind="nativity"), nativity, cells, [node, record], ("place", place)
                )
            place = None
        has_term = self._context.vocabulary.kinds[event.kind].has_term
        term = node.value.strip("[]/ ") if has_term else None
        vouched = event.kind == "marriage" and len(parts) > 1 and _is_affirmed(node)
        needs_place = event.kind in ("residence", "travel")
        if not (parts and (term if has_term else place or (not needs_place and (date or vouched)))):
            return f"{record.tag}.{node.tag} events that say too little for a claim"
        claim = ClaimDraft(kind=event.kind, date=date, term=term)
        self._add(claim, parts, cells, [node, record], (event.place, place) if place else None)
        return ""

    def _add(
        self,
        claim: ClaimDraft,
        parts: list[_Part],
        values: dict[str, str],
        nodes: list[Node],
        place: tuple[str, MentionDraft] | None = None,
    ) -> None:
        """One claim for each work cited. A family's citations cover its ties; a person's don't."""
        record = nodes[-1]
        named = [(part.role, part.person.mention) for part in parts] + ([place] if place else [])
        cells = [Cell(name=part.tag, value=part.person.written) for part in parts]
        cells += [Cell(name=name, value=value) for name, value in values.items() if value]
        participants = tuple(
            ParticipantDraft(role=role, text=mention.name, mention=mention.key)
            for role, mention in named
        )
        for work, page in self._works.cited_by(*(nodes if record.tag == "FAM" else nodes[:-1])):
            citation = RecordCitation(
                locator=record.xref or record.tag, page=page, cells=tuple(cells)
            )
            update = {"participants": participants, "grounding": citation}
            work.claims.append(claim.model_copy(update=update))
            work.mentions.update({mention.key: mention for _, mention in named})

    def _date(self, written: str) -> HistoricalDate | None:
        if self._words.content(written) in (Content.BLANK, Content.UNKNOWN):
            return None
        options = self._context.options
        calendar = options.calendar or Calendar.GREGORIAN
        try:
            return gedcom_date(written, calendar) or read_date(
                written, self._lexicons, order=options.date_order, calendar=calendar
            )
        except InvalidError:
            self._context.left_out("dates that cannot be read, kept only in the citation")
            return None

    def _place(self, written: str) -> tuple[MentionDraft | None, bool]:
        """The place, and whether it is marked "Of": where someone was from, not where this was."""
        parts = [part.strip(" <>") for part in written.split(",")]
        name = ", ".join(part for part in parts if self._words.content(part) is Content.VALUE)
        bare = re.sub(r"(?i)^of\b[ ,]*", "", name)
        if not bare:
            return None, False
        mention = MentionDraft(key=f"place:{exact_key(bare)}", name=bare, type=EntityType.PLACE)
        return mention, bare != name

    def _problem(self, node: Node, message: str) -> None:
        self._context.problem(self._file, f"line {node.line}", message)


def _is_affirmed(event: Node) -> bool:
    """Whether an event with no date or place took place. Programs write the bare tag for every
    couple, and users who mean "not married" say so in a note under it."""
    tags = {child.tag for child in event.children}
    return event.value == "Y" or (not event.value and "SOUR" in tags and "NOTE" not in tags)


def _parent_role(tag: str, parent: _Person) -> str:
    role, other = ("father", Sex.FEMALE) if tag == "HUSB" else ("mother", Sex.MALE)
    return "parent" if parent.mention.sex is other else role
