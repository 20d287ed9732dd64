"""Research that arrives in waves: the file, its records, and the report on it."""

import datetime as dt
import re
import unicodedata
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from regesta.model.base import Attributed, Id, Language, Record, Value, Words
from regesta.model.identity import EntityType
from regesta.model.states import Status
from regesta.model.verdicts import VerdictView
from regesta.model.web import Url


def _day(given: object) -> dt.date:
    try:
        day = given if isinstance(given, dt.date) else dt.date.fromisoformat(str(given))
    except ValueError:
        raise ValueError("give a day, such as 2024-03-09") from None
    # A checker's latest verdict counts, so one dated ahead could never be replaced.
    if day > dt.datetime.now(dt.UTC).date() + dt.timedelta(days=1):
        raise ValueError("it is in the future")
    return day


def _prose(text: str) -> str:
    if found := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]", text):
        raise ValueError(f"it holds the control character U+{ord(found[0]):04X}")
    return unicodedata.normalize("NFC", text)


Day = Annotated[dt.date, BeforeValidator(_day)]
Prose = Annotated[Words, AfterValidator(_prose)]


class Researcher(Value):
    name: Prose
    family: Prose | None = None
    """The family of the model, where it is one."""


class Verifier(Researcher):
    date: Day | None = None
    """When it checked. By default, the wave's date."""
    scale: Words | None = None
    """Needed only where a word is on more than one scale."""


class Grading(Value):
    """What the verifier found."""

    verdict: Words
    """A word of a scale."""
    reasons: Prose | None = None
    correction: Prose | None = None
    """The claim as it should read."""
    date: Day | None = None


class Cited(Value):
    """A page, and what it is said to say."""

    url: Url
    claim: Prose
    quote: Prose | None = None
    """The page's own words, by which the claim is anchored once there is a snapshot."""
    title: Prose | None = None
    publisher: Prose | None = None
    verifier: Grading | None = None
    """In place of the entry's."""


class About(Value):
    name: Prose
    type: EntityType = EntityType.PERSON


class WaveEntry(Value):
    id: Prose
    about: About | None = None
    language: Language | None = None
    sources: tuple[Cited, ...] = Field(min_length=1)
    verifier: Grading | None = None
    note: Prose | None = None
    """The operator's remark. It changes no outcome."""


class WaveFile(Value):
    format: Literal[1] = 1
    name: Prose
    date: Day
    author: Researcher
    verifier: Verifier | None = None
    language: Language | None = None
    note: Prose | None = None
    lanes: dict[Prose, tuple[WaveEntry, ...]]


class Wave(Attributed):
    """One file, as it was loaded."""

    prefix: ClassVar[str] = "z"

    name: Words
    date: dt.date
    digest: str
    note: Words | None = None

    @property
    def order(self) -> tuple[dt.date, Id]:
        """An old wave that is loaded late does not become the latest."""
        return self.date, self.id


class WaveItem(Record):
    """One claim of a wave, with its place there."""

    prefix: ClassVar[str] = "z"

    wave: Id
    lane: Words
    entry: Words
    claim: Id
    verdict: Id | None = None
    quote: Words | None = None
    note: Words | None = None


class ItemView(Value):
    lane: str
    entry: str
    url: str | None
    text: str
    """The claim as the wave gave it."""
    claim: Id
    """What the claim has become, after any corrections. The labels here are that one's."""
    status: Status
    verified: bool
    unanchored: bool
    verdict: VerdictView | None
    waiting: bool
    """Its verdict holds a correction that a person can still take."""
    note: str | None


class WaveView(Value):
    id: Id
    action: Id
    name: str
    date: dt.date
    author: str
    note: str | None
    latest: bool


class WaveReport(WaveView):
    entries: int
    grades: dict[str, int]
    """How many claims got each of the verifier's words."""
    items: tuple[ItemView, ...]
    changed: tuple[ItemView, ...]
    """Those that the verifier corrected, or did not confirm."""
