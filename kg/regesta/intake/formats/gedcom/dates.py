"""GEDCOM's date values. Their keywords and months are the format's, in every language."""

import re

from regesta.model import edtf
from regesta.model.calendars import Calendar
from regesta.model.dates import HistoricalDate

_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_POINT = re.compile(
    r"(?:@#D(?P<calendar>GREGORIAN|JULIAN)@ ?)?"
    rf"(?:(?:(?P<day>\d\d?) )?(?P<month>{'|'.join(_MONTHS)}) )?"
    r"(?P<year>\d{1,4})(?:[/-](?P<second>\d{1,4}))?(?P<before_christ> ?B\.?C\.?E?\.?)?",
    re.ASCII,
)
_FORMS = [
    (re.compile(pattern), template)
    for pattern, template in (
        (r"BET\.? (.+) AND (.+)", "[{0}..{1}]"),
        (r"FROM (.+) TO (.+)", "{0}/{1}"),
        (r"FROM (.+)", "{0}/.."),
        (r"TO (.+)", "../{1}"),
        (r"BEF\.? (.+)", "[..{1}]"),
        (r"AFT\.? (.+)", "[{0}..]"),
        (r"(?:ABT|CAL|EST)\.? (.+)", "{0}~"),
        (r"INT ([^(]+) \(.*\)", "{0}?"),
        (r"(.+)", "{0}"),
    )
]
_LONGEST = 120
# The old year ran on to 24 March.
_LAST_DOUBLE_MONTH = 3


def gedcom_date(written: str, calendar: Calendar = Calendar.GREGORIAN) -> HistoricalDate | None:
    """The date, or None for a value outside the grammar. An impossible date is a ValueError."""
    text = " ".join(written.upper().split())
    if not text or len(text) > _LONGEST:
        return None
    template, match = next((t, m) for form, t in _FORMS if (m := form.fullmatch(text)))
    points = [point for part in match.groups() if (point := _POINT.fullmatch(part))]
    ends = [pair for point in points if (pair := _ends(point))]
    named = {Calendar(point["calendar"].lower()) for point in points if point["calendar"]}
    if len(ends) < len(match.groups()) or len(named) > 1:
        return None
    first, last = ends[0][0], ends[-1][1]
    if first != last and template.rstrip("~?") == "{0}":
        mark = template.removeprefix("{0}")
        template = f"[{{0}}{mark}..{{1}}{mark}]"
    value = template.format(first, last)
    calendar = named.pop() if named else calendar
    # Only the Julian calendar has the leap day of a double year such as 1699/1700.
    if "00-02-29" in value and any(point["second"] for point in points):
        calendar = Calendar.JULIAN
    edtf.parse(value, calendar)
    return HistoricalDate(edtf=value, calendar=calendar, text=written)


def _ends(point: re.Match[str]) -> tuple[str, str] | None:
    """The first and the last that a point can mean. Only a doubtful year makes them differ."""
    year = last = int(point["year"])
    if point["before_christ"]:
        year = last = 1 - year
    elif len(point["year"]) < 3:
        return None  # Nobody means the first century by "JAN 98".
    month = _MONTHS.index(point["month"]) + 1 if point["month"] else None
    if second := point["second"]:
        last = year + 1
        if not str(last).endswith(second):
            return None
        if month and month <= _LAST_DOUBLE_MONTH:
            year = last
    rest = "".join(f"-{int(part):02}" for part in (month, point["day"]) if part)
    return f"{year:0{4 + (year < 0)}}{rest}", f"{last:0{4 + (last < 0)}}{rest}"
