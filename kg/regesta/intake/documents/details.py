"""What a file says of itself, as the details of a source."""

import re
from typing import TypeAlias

from regesta.errors import RegestaError
from regesta.intake.reading import Context
from regesta.lexicon.dates import read_date
from regesta.model.calendars import Calendar
from regesta.model.dates import HistoricalDate
from regesta.model.sources import SourceDetails

Stated: TypeAlias = dict[str, str]
"""Details as the file words them, under the names of `SourceDetails`. A blank says nothing."""

_LANGUAGE = re.compile(r"([a-z]{2,3})(?:-[a-z0-9]{2,8})*")
# Library catalogues give ISO 639-2 codes, where BCP 47 wants the two-letter one.
_SHORTER = dict(
    pair.split(":")
    for pair in [
        "ara:ar",
        "cat:ca",
        "ces:cs",
        "cze:cs",
        "dan:da",
        "deu:de",
        "dut:nl",
        "eng:en",
        "fra:fr",
        "fre:fr",
        "ger:de",
        "glg:gl",
        "heb:he",
        "hun:hu",
        "ita:it",
        "lat:la",
        "nld:nl",
        "nor:no",
        "pol:pl",
        "por:pt",
        "rus:ru",
        "spa:es",
        "swe:sv",
    ]
)


def details_of(stated: Stated, context: Context) -> SourceDetails:
    said = {name: value.strip() for name, value in stated.items() if value.strip()}
    language = language_of(said.get("language"), context)
    date = date_of(said["date"], language, context) if "date" in said else None
    return SourceDetails.model_validate(said | {"language": language, "date": date})


def language_of(tag: str | None, context: Context) -> str | None:
    """A file's language tag, without its region unless the project tells regions apart."""
    match = _LANGUAGE.fullmatch((tag or "").strip().lower().replace("_", "-"))
    if not match or match[1] == "und":
        return None
    return match[0] if match[0] in context.languages else _SHORTER.get(match[1], match[1])


def date_of(text: str, language: str | None, context: Context) -> HistoricalDate | None:
    """A date in words. One that cannot be read for certain is counted, and never guessed."""
    try:
        return read_date(
            text,
            [context.lexicons[language or context.language]],
            order=context.options.date_order,
            calendar=context.options.calendar or Calendar.GREGORIAN,
        )
    except RegestaError:
        context.left_out("dates that are unreadable or ambiguous")
        return None
