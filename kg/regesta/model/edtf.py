"""A strict parser for the part of EDTF (ISO 8601-2) that sources need.

| Form | Meaning |
|---|---|
| `1750`, `1750-03`, `1750-03-04`, `-0043` | a year, a month, a day, 44 BCE |
| `175X`, `17XX` | some time in a decade, in a century |
| `1750~`, `1750?`, `1750%` | approximate, uncertain, both |
| `1750/1760`, `1750/..`, `../1760` | a period: from, until |
| `[1750..1760]`, `[1750..]`, `[..1760]` | one moment: between, not before, not after |
"""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from regesta.model.calendars import Calendar, day_number, month_length

_POINT = re.compile(
    r"(?:(?P<year>(?!-0000)-?\d{4})(?:-(?P<month>\d\d)(?:-(?P<day>\d\d))?)?"
    r"|(?P<vague>\d{3}X|\d{2}XX))(?P<mark>[~?%])?",
    re.ASCII,
)


class Precision(StrEnum):
    CENTURY = "century"
    DECADE = "decade"
    YEAR = "year"
    MONTH = "month"
    DAY = "day"


class Form(StrEnum):
    POINT = "point"
    PERIOD = "period"
    BETWEEN = "between"


@dataclass(frozen=True, slots=True)
class Point:
    """One date at its own precision. A decade or a century is given by its first year."""

    year: int
    month: int | None
    day: int | None
    precision: Precision
    approximate: bool
    uncertain: bool
    first_day: int
    last_day: int


@dataclass(frozen=True, slots=True)
class Extent:
    """A parsed value. An open end is None, and a single date is both its start and its end."""

    form: Form
    start: Point | None
    end: Point | None


@lru_cache(maxsize=65536)
def parse(value: str, calendar: Calendar = Calendar.GREGORIAN) -> Extent:
    """Read a value, or raise ValueError with the reason."""
    if value.startswith("[") and value.endswith("]") and ".." in value:
        form, ends, open_end = Form.BETWEEN, value[1:-1].split("..", 1), ""
    elif "/" in value:
        form, ends, open_end = Form.PERIOD, value.split("/", 1), ".."
    else:
        point = _point(value, value, calendar)
        return Extent(Form.POINT, point, point)
    start, end = (None if text == open_end else _point(text, value, calendar) for text in ends)
    if start is None and end is None:
        raise ValueError(f"{value!r} is open at both ends")
    if start and end and start.first_day > end.last_day:
        raise ValueError(f"{value!r} ends before it starts")
    return Extent(form, start, end)


def _point(text: str, whole: str, calendar: Calendar) -> Point:
    match = _POINT.fullmatch(text)
    if not match:
        raise ValueError(
            f"{whole!r} is not an EDTF date such as 1750, 1750-03-04, 1750~ or 1750/1760"
        )
    month, day = (int(match[part]) if match[part] else None for part in ("month", "day"))
    if vague := match["vague"]:
        year, last_year = int(vague.replace("X", "0")), int(vague.replace("X", "9"))
        precision = Precision.CENTURY if vague.endswith("XX") else Precision.DECADE
    else:
        year = last_year = int(match["year"])
        precision = Precision.DAY if day else Precision.MONTH if month else Precision.YEAR
    if month is not None and not 1 <= month <= 12:
        raise ValueError(f"{whole!r}: there is no month {month}")
    length = month_length(last_year, month or 12, calendar)
    if day is not None and not 1 <= day <= length:
        raise ValueError(f"{whole!r}: that month has {length} days in the {calendar} calendar")
    mark = match["mark"]
    return Point(
        year,
        month,
        day,
        precision,
        approximate=mark in ("~", "%"),
        uncertain=mark in ("?", "%"),
        first_day=day_number(year, month or 1, day or 1, calendar),
        last_day=day_number(last_year, month or 12, day or length, calendar),
    )
