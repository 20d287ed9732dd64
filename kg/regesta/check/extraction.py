"""Extraction by a model. It only points at words: whatever is kept is copied from the text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ValidationError

from regesta.check.answers import read_object
from regesta.errors import InvalidError
from regesta.lexicon import Lexicon
from regesta.lexicon.dates import read_date
from regesta.model.calendars import Calendar
from regesta.model.cards import Card
from regesta.model.claims import Modality, Slot
from regesta.model.dates import HistoricalDate
from regesta.model.drafts import ClaimDraft, ParticipantDraft
from regesta.model.episodes import Task
from regesta.model.grounding import Quote
from regesta.model.identity import EntityType
from regesta.model.sources import Text

_LONGEST_PART = 2000
_BREAKS = tuple(map(re.compile, (r"\n\s*\n", r"(?<=\w{4}[.!?])\s", r"[.;!?]\s", r"\s")))
"""Where to end a part, the best first. A full stop after a short word may be an abbreviation's."""
_AS_WRITTEN = ("verb", "content", "amount", "date")
_SLOTS = (Slot.SUBJECT, Slot.OBJECT, Slot.RECIPIENT)
_ACTORS = (EntityType.PERSON, EntityType.GROUP)


class Dropped(StrEnum):
    """Why a model's claim was not kept."""

    MALFORMED = "malformed"
    QUOTE_NOT_IN_TEXT = "quote_not_in_text"
    QUOTE_REPEATED = "quote_repeated"
    NAME_NOT_IN_TEXT = "name_not_in_text"
    WORDS_NOT_IN_QUOTE = "words_not_in_quote"
    NO_NAMED_SUBJECT = "no_named_subject"


class _DroppedError(Exception):
    pass


class _Name(BaseModel):
    name: str
    type: EntityType


class _Proposal(BaseModel):
    """Fields that it does not know are passed over."""

    quote: str
    subject: str
    verb: str
    object: str | None = None
    recipient: str | None = None
    place: str | None = None
    speaker: str | None = None
    content: str | None = None
    date: str | None = None
    amount: str | None = None
    # A claim that does not say its stance is not assumed to be asserted.
    negated: bool
    modality: Modality
    names: list[_Name]


class _Answer(BaseModel):
    claims: list[_Proposal]


SCHEMA = _Answer.model_json_schema()


@dataclass(frozen=True)
class Part:
    """As much of a text as goes into one call."""

    start: int
    words: str
    lexicon: Lexicon
    calendar: Calendar


def parts_of(content: str) -> Iterator[tuple[int, str]]:
    """Each part's offset and words."""
    start = 0
    while start < len(content):
        end = start + _LONGEST_PART
        if end < len(content):
            ends = ([m.end() for m in b.finditer(content, start + 200, end)] for b in _BREAKS)
            end = next((found[-1] for found in ends if found), end)
        if content[start:end].strip():
            yield start, content[start:end]
        start = end


def extraction_card(text: Text, start: int, words: str, language: str) -> Card:
    content: dict[str, Any] = {"language": language, "offset": start, "text": words}
    return Card(task=Task.EXTRACTION, target=text.id, content=content, sources=(text.source,))


def read_claims(answer: str, part: Part) -> tuple[list[ClaimDraft], Counter[str]]:
    """The claims that the text bears out word for word, and why the others were dropped."""
    proposals = read_object(answer).get("claims")
    if not isinstance(proposals, list):
        raise InvalidError("the answer has no list of claims")
    drafts, dropped = [], Counter[str]()
    for given in proposals:
        try:
            drafts.append(_draft(_Proposal.model_validate(given), part))
        except ValidationError:
            dropped[Dropped.MALFORMED.value] += 1
        except _DroppedError as error:
            dropped[str(error)] += 1
    return drafts, dropped


def _draft(proposal: _Proposal, part: Part) -> ClaimDraft:
    places = _places(proposal.quote, part.words)
    if len(places) != 1:
        raise _DroppedError(Dropped.QUOTE_REPEATED if places else Dropped.QUOTE_NOT_IN_TEXT)
    quote = places[0][0]
    written = {
        field: _copied(value, quote, Dropped.WORDS_NOT_IN_QUOTE)
        for field in _AS_WRITTEN
        if (value := getattr(proposal, field)) or field == "verb"
    }
    participants = tuple(_participants(proposal, quote, part.words))
    if not any(each.slot is Slot.SUBJECT and each.type in _ACTORS for each in participants):
        raise _DroppedError(Dropped.NO_NAMED_SUBJECT)
    return ClaimDraft.model_validate(
        written
        | {
            "date": _date(written.get("date"), part),
            "negated": proposal.negated,
            "modality": proposal.modality,
            "participants": participants,
            "grounding": Quote(quote=quote, start=part.start + places[0].start()),
        }
    )


def _participants(proposal: _Proposal, quote: str, around: str) -> Iterator[ParticipantDraft]:
    types = {each.name.strip(): each.type for each in proposal.names}
    for field in (*_SLOTS, "place", "speaker"):
        if not (given := (getattr(proposal, field) or "").strip()):
            continue
        # Words with no capital are a phrase or a pronoun, whatever the model calls them.
        kind = None if given.islower() else types.get(given)
        if kind and field == "place":
            kind = EntityType.PLACE
        # A name may stand in the sentence before; a phrase belongs to the clause itself.
        why = Dropped.NAME_NOT_IN_TEXT if kind else Dropped.WORDS_NOT_IN_QUOTE
        text = _copied(given, around if kind else quote, why)
        where = {"slot": field} if field in _SLOTS else {"role": field}
        yield ParticipantDraft.model_validate({"text": text, "type": kind, **where})


def _date(words: str | None, part: Part) -> HistoricalDate | None:
    """Words that the lexicon cannot read as a date leave the claim undated."""
    try:
        return read_date(words, [part.lexicon], calendar=part.calendar) if words else None
    except InvalidError:
        return None


def _copied(words: str, within: str, otherwise: Dropped) -> str:
    for place in _places(words, within):
        return " ".join(place[0].split())
    raise _DroppedError(otherwise)


def _places(words: str, within: str) -> list[re.Match[str]]:
    """Where the same whole words stand. Only the spacing between them may differ."""
    pieces = unicodedata.normalize("NFC", words).split()
    if not pieces or len(words) > 2 * len(within):
        return []
    pattern = r"\s+".join(map(re.escape, pieces))
    before, after = r"(?<!\w)" * pieces[0][0].isalnum(), r"(?!\w)" * pieces[-1][-1].isalnum()
    return list(re.finditer(before + pattern + after, within))
