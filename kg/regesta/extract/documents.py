"""What the extractor is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from regesta.model.calendars import Calendar
from regesta.model.drafts import Findings, MentionDraft


@dataclass(frozen=True)
class Document:
    """One text to read."""

    id: str
    text: str
    language: str
    calendar: Calendar = Calendar.GREGORIAN
    known_names: tuple[str, ...] = ()
    """People whom a catalogue lists for it, as "Surname, Forename" or in running order."""
    known_places: tuple[str, ...] = ()
    mentions: tuple[MentionDraft, ...] = ()
    """Names that its file marks up. Claims use their keys, and they are not returned again."""


@dataclass(frozen=True)
class Result:
    """What was found in one document."""

    id: str
    findings: Findings
    skipped: Mapping[str, int]
    """How many clauses gave no claim, by the value of a `Skip`."""


class Skip(StrEnum):
    """Why a clause gave no claim."""

    ABOUT_THE_DOCUMENT = "about_the_document"
    DESCRIPTION = "description"
    IMPERSONAL = "impersonal"
    INCOMPLETE = "incomplete"
    NO_AGENT = "no_agent"
    NO_SUBJECT = "no_subject"
    QUESTION = "question"
    THING_AS_SUBJECT = "thing_as_subject"
    TOO_LONG = "too_long"
    UNCLEAR_STANCE = "unclear_stance"
    UNCLEAR_SUBJECT = "unclear_subject"
    UNKNOWN_VERB = "unknown_verb"
